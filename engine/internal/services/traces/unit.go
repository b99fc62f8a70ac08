package traces

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// Observations gives what was seen in the form that outlives the graph.
func (r *Result) Observations(g *snapshot.Graph) (observations []notes.Observation) {
	name := func(id snapshot.NodeID) string { return strings.TrimPrefix(g.QualifiedName(id), g.Project()+".") }
	for _, s := range r.Seen {
		observations = append(observations, notes.Observation{From: name(s.From), To: name(s.To), Type: s.Type.String(), Count: s.Count})
	}
	return observations
}

// Unit marks the observed edges that a graph has, and adds the others. One whose end is gone is left out.
func Unit(g *snapshot.Graph, observations []notes.Observation) *graph.Unit {
	unit := &graph.Unit{Path: graph.PassPath("observed")}
	for _, o := range observations {
		from, hasFrom := storedNode(g, o.From)
		to, hasTo := storedNode(g, o.To)
		kind, isType := graph.ParseEdgeType(o.Type)
		if !hasFrom || !hasTo || !isType {
			continue
		}
		edge := graph.Edge{From: g.ID(from), To: g.ID(to), Type: kind, Props: query.Observed(o.Count)}
		if hasEdge(g, from, to, kind) {
			unit.Marks = append(unit.Marks, edge)
		} else {
			edge.Evidence = graph.ByObservation
			unit.Edges = append(unit.Edges, edge)
		}
	}
	return unit
}

func storedNode(g *snapshot.Graph, name string) (snapshot.NodeID, bool) {
	if id, ok := portNamed(g, name); ok {
		return id, true
	}
	if found := query.Lookup(g, g.Project()+"."+name); found.Nodes != nil && found.Method == query.MatchExact {
		return found.Nodes[0], true
	}
	return 0, false
}
