package workspace

import (
	"context"
	"sync"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
)

// Waiting is the phase of a run that has not got the project's writer lock yet.
const Waiting = "waiting for another process"

// heartbeat is how often listeners hear that a long step is still under way.
const heartbeat = 2 * time.Second

type progressKey struct{}

// WithProgress lets a listener hear how far a project's first index has come, whoever started it, for as long as
// a call with this context waits for it. The listener may be nil, and is called from any goroutine.
func WithProgress(ctx context.Context, listener func(index.Progress)) context.Context {
	return context.WithValue(ctx, progressKey{}, listener)
}

// listeners are the calls that wait for a project's run.
type listeners struct {
	sync.RWMutex
	all map[*func(index.Progress)]bool
}

func (s *session) report(progress index.Progress) {
	s.progress.Store(&progress)
	s.listeners.RLock()
	defer s.listeners.RUnlock()
	for listener := range s.listeners.all {
		(*listener)(progress)
	}
}

// listen connects the context's listener, which hears nothing once stop has returned.
func (s *session) listen(ctx context.Context) (stop func()) {
	listener, _ := ctx.Value(progressKey{}).(func(index.Progress))
	if listener == nil {
		return func() {}
	}
	s.listeners.Lock()
	defer s.listeners.Unlock()
	if s.listeners.all == nil {
		s.listeners.all = map[*func(index.Progress)]bool{}
	}
	s.listeners.all[&listener] = true

	ctx, cancel := context.WithCancel(ctx)
	var beating sync.WaitGroup
	beating.Go(func() { s.beat(ctx, listener) })
	return func() {
		cancel()
		beating.Wait()
		s.listeners.Lock()
		defer s.listeners.Unlock()
		delete(s.listeners.all, &listener)
	}
}

func (s *session) beat(ctx context.Context, listener func(index.Progress)) {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		if progress := s.progress.Load(); progress != nil {
			listener(*progress)
		} else {
			listener(index.Progress{Phase: Waiting})
		}
	}
}
