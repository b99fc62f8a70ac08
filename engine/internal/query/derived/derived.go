// Package derived computes the parts of the graph that indexing leaves out because few questions need them.
// Each is worked out on first use, and kept until what it rests on changes.
package derived

import (
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// latest keeps a result while its input stays the same. Unlike a memo it forgets failures, such as a cancelled call.
type latest[Input comparable, T any] struct {
	mu    sync.Mutex
	input Input
	value *T
}

// remembered returns the value kept for a graph under a name, or else computes it.
func remembered[Input comparable, T any](g *snapshot.Graph, name string, input Input, compute func() (*T, error)) (*T, error) {
	type key string
	l := snapshot.Memo(g, key(name), func() *latest[Input, T] { return new(latest[Input, T]) })
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.value == nil || l.input != input {
		value, err := compute()
		if err != nil {
			return nil, err
		}
		l.input, l.value = input, value
	}
	return l.value, nil
}

// unitOf is the remembered unit of a set of edges.
func unitOf[Input comparable](g *snapshot.Graph, name string, input Input, edges func() ([]graph.Edge, error)) (*graph.Unit, error) {
	return remembered(g, name, input, func() (*graph.Unit, error) {
		found, err := edges()
		return &graph.Unit{Path: graph.PassPath(name), Edges: found}, err
	})
}

// functionsIn lists a file's functions and methods, unless they have any of the flags.
func functionsIn(g *snapshot.Graph, file string, except graph.Flags) (ids []snapshot.NodeID) {
	for _, id := range g.InFile(file) {
		if label := g.Label(id); (label == graph.Function || label == graph.Method) && !g.Flags(id).Has(except) {
			ids = append(ids, id)
		}
	}
	return ids
}
