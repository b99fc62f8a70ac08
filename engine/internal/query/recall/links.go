package recall

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

const maxPathHops = 3

// Path leads from a hit to another one by calls, or by one edge of another type to a base or a route.
type Path struct {
	From  snapshot.NodeID
	Type  graph.EdgeType
	Steps []query.Step
}

// Paths are the shortest chains of calls from one hit to another, the hits' bases among the others, and their routes.
// Those that pass through other code come first, as they tell the most.
func (r *Result) Paths() (paths []Path) {
	hits := r.nodes()
	isHit := func(s query.Step) bool { return slices.Contains(hits, s.Node) }
	for _, from := range hits {
		trace := query.Trace{Graph: r.g, Depth: maxPathHops, Types: snapshot.Types(graph.Calls), IncludeTests: r.g.Flags(from).Has(graph.Test)}
		reach := trace.From([]snapshot.NodeID{from})
		for _, to := range hits {
			steps := reach.PathTo([]snapshot.NodeID{to})
			if to == from || steps == nil || (steps[0].Bridged && steps[0].Port == from) {
				continue
			}
			if !slices.ContainsFunc(steps[:len(steps)-1], isHit) {
				paths = append(paths, Path{from, graph.Calls, steps})
			}
		}
		for e := range r.g.Out(from, snapshot.Types(graph.Inherits, graph.Implements, graph.Override, graph.Handles)) {
			if slices.Contains(hits, e.To) || e.Type == graph.Handles {
				paths = append(paths, Path{from, e.Type, []query.Step{{Node: e.To}}})
			}
		}
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return min(2, len(b.Steps)) - min(2, len(a.Steps)) })
	return paths
}

// Users are the places outside the hits and outside tests that depend on a node.
func (r *Result) Users(id snapshot.NodeID) (sites []snapshot.Site) {
	hits, uses := r.nodes(), snapshot.Types(graph.Calls, graph.CallReference, graph.Inherits, graph.Implements)
	for _, step := range (query.Trace{Graph: r.g, Inbound: true, Depth: 1, Types: uses}).From([]snapshot.NodeID{id}).Steps {
		if !slices.Contains(hits, step.Node) {
			sites = append(sites, snapshot.Site{From: step.Node, Line: max(step.Edge.Line, r.g.StartLine(step.Node))})
		}
	}
	return sites
}
