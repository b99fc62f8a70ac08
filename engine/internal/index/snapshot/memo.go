package snapshot

import "sync"

type memos struct{ entries sync.Map }

// Memo computes something costly once for a graph, on first need. The key is a value of a type of the caller's own.
func Memo[T any](g *Graph, key any, compute func() T) T { return memoized(&g.memos, key, compute) }

func memoized[T any](m *memos, key any, compute func() T) T {
	entry, ok := m.entries.Load(key)
	if !ok {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() T)()
}
