package architecture

import (
	"cmp"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/network"
)

// Cycle is a set of nodes that all lead to each other.
type Cycle struct {
	Members []snapshot.NodeID
	// Loop is a shortest way from the first member back to it.
	Loop []snapshot.NodeID
}

// CallCycles finds the functions that call each other. One that only calls itself is left out.
func (s *Scope) CallCycles() []Cycle {
	links := make(network.Directed, len(s.code))
	s.eachLink(calls, func(from, to int32, _ graph.EdgeType) { links[from] = append(links[from], to) })
	return cyclesOf(links, s.code)
}

// ImportCycles finds the files that import each other. Its members are File nodes.
func (s *Scope) ImportCycles() []Cycle {
	g, vertexOf := s.g, map[string]int32{}
	var files []snapshot.NodeID
	for file := range g.Files(s.prefix) {
		if id, ok := g.ByID(graph.FileID(file)); ok && !g.Flags(id).Has(notOwnCode) {
			vertexOf[file], files = int32(len(files)), append(files, id)
		}
	}
	links := make(network.Directed, len(files))
	for from, id := range files {
		for e := range g.Out(id, snapshot.Types(graph.Imports)) {
			if to, ok := vertexOf[g.File(e.To)]; ok && int(to) != from {
				links[from] = append(links[from], to)
			}
		}
		slices.Sort(links[from])
	}
	return cyclesOf(links, files)
}

func cyclesOf(links network.Directed, nodes []snapshot.NodeID) []Cycle {
	components := slices.DeleteFunc(links.Components(), func(component []int32) bool { return len(component) < 2 })
	for _, component := range components {
		slices.Sort(component)
	}
	slices.SortFunc(components, func(a, b []int32) int { return cmp.Or(len(b)-len(a), cmp.Compare(a[0], b[0])) })
	cycles := make([]Cycle, len(components))
	for i, component := range components {
		cycles[i] = Cycle{nodesAt(nodes, component), nodesAt(nodes, links.ShortestCycle(component[0], component))}
	}
	return cycles
}
