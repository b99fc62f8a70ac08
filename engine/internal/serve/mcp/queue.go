package mcp

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"
)

const (
	maxRunningCalls = 8
	// maxWaitingCalls is how far reading runs ahead of answering.
	maxWaitingCalls = 1024
	// orderWait is how long a call holds up the later ones. Indexing can take longer, and its status must stay readable.
	orderWait = 10 * time.Second
)

// errWithdrawn is the cause of a call that the client cancelled, and so expects no answer to.
var errWithdrawn = errors.New("cancelled by the client")

// queue runs calls side by side, but keeps a call that changes something in order with those around it,
// so that requests sent without waiting (index, then ask) do what they would one by one.
type queue struct {
	mutex             sync.Mutex
	calls             []*queuedCall
	admitted, running chan struct{}
	inputEnded        chan struct{}
}

type queuedCall struct {
	id       string
	writes   bool
	received time.Time
	cancel   context.CancelCauseFunc
	done     chan struct{}
}

func newQueue() *queue {
	return &queue{admitted: make(chan struct{}, maxWaitingCalls), running: make(chan struct{}, maxRunningCalls), inputEnded: make(chan struct{})}
}

// start always runs the work, if need be with a context that has ended.
func (q *queue) start(ctx context.Context, id string, writes bool, work func(context.Context)) {
	q.admitted <- struct{}{}
	ctx, cancel := context.WithCancelCause(ctx)
	call := &queuedCall{id: id, writes: writes, received: time.Now(), cancel: cancel, done: make(chan struct{})}
	q.mutex.Lock()
	earlier := slices.DeleteFunc(slices.Clone(q.calls), func(other *queuedCall) bool { return !writes && !other.writes })
	q.calls = append(q.calls, call)
	q.mutex.Unlock()

	go func() {
		defer q.finish(call)
		for _, other := range earlier {
			q.await(ctx, other)
		}
		q.running <- struct{}{}
		defer func() { <-q.running }()
		work(ctx)
	}()
}

func (q *queue) await(ctx context.Context, other *queuedCall) {
	select {
	case <-other.done:
		return
	case <-ctx.Done():
		return
	case <-time.After(time.Until(other.received.Add(orderWait))):
	}
	select {
	case <-q.inputEnded: // a script, which has no timeout to miss
		<-other.done
	default:
	}
}

func (q *queue) finish(call *queuedCall) {
	call.cancel(nil)
	close(call.done)
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.calls = slices.DeleteFunc(q.calls, func(other *queuedCall) bool { return other == call })
	<-q.admitted
}

func (q *queue) cancel(id string) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for _, call := range q.calls {
		if call.id == id {
			call.cancel(errWithdrawn)
		}
	}
}

func (q *queue) endInput() { close(q.inputEnded) }
