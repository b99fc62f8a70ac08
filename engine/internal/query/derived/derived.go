// Package derived computes the parts of the graph that indexing leaves out because few questions need them.
// Each is worked out on first use, and kept until what it rests on changes.
package derived

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// remembered returns the value kept for a graph under a name, or else computes it.
func remembered[Input comparable, T any](g *snapshot.Graph, name string, input Input, compute func() (*T, error)) (*T, error) {
	type key string
	return snapshot.Latest(g, key(name), []Input{input}, compute)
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
