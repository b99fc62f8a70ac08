package architecture

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

const outside = "(outside)"

// Services lists the calls that cross a network or a queue. linked is the scope's graph, with or without links to
// other projects. To is a package, a linked project, or "(outside)" when neither has a handler.
func (s *Scope) Services(linked *snapshot.Graph) []query.Service {
	packageOf, counts := s.layout().packageOf, map[query.Service]int{}
	for vertex, id := range s.code {
		for call := range linked.Out(id, query.ServiceCalls) {
			if !query.ServedElsewhere(linked, call) {
				counts[query.Service{From: packageOf[vertex].Name, To: s.serverOf(linked, call), Type: call.Type}]++
			}
		}
	}
	return query.RankServices(counts)
}

func (s *Scope) serverOf(linked *snapshot.Graph, call snapshot.Edge) string {
	if query.CrossCalls.Has(call.Type) {
		return call.Props.Text("target_project")
	}
	var servers []string
	// A task is queued by its function, with no route between.
	for _, handler := range append(query.Neighbours(linked, call.To, snapshot.Types(graph.Handles, graph.ListensOn), true), call.To) {
		if vertex, ok := s.vertexOf(handler); ok {
			servers = append(servers, s.layout().packageOf[vertex].Name)
		}
	}
	if servers == nil {
		return outside
	}
	return slices.Min(servers)
}
