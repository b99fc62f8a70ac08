package snapshot

import (
	"slices"
	"sync"
)

// memos holds what has been computed for one graph, and ends with it.
type memos struct{ entries sync.Map }

// Memo computes something costly once for a graph, on first need. The key is a value of a type of the caller's own.
// No entry is ever dropped, so what changes while the graph lives belongs in Latest's inputs, not in a key.
func Memo[T any](g *Graph, key any, compute func() T) T { return memoized(&g.memos, key, compute) }

func memoized[T any](m *memos, key any, compute func() T) T {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() T)()
}

type latest[Input comparable, T any] struct {
	sync.Mutex
	computed bool
	inputs   []Input
	value    T
}

// Latest is a Memo of something that also depends on inputs. It keeps one value for the key, and computes
// another when the inputs differ. A failure, such as a cancelled call, is not kept.
func Latest[Input comparable, T any](g *Graph, key any, inputs []Input, compute func() (T, error)) (T, error) {
	l := Memo(g, key, func() *latest[Input, T] { return new(latest[Input, T]) })
	l.Lock()
	defer l.Unlock()
	if l.computed && slices.Equal(l.inputs, inputs) {
		return l.value, nil
	}
	value, err := compute()
	if err == nil {
		l.computed, l.inputs, l.value = true, inputs, value
	}
	return value, err
}
