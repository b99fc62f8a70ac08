package joins

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// dependencies makes a node for each package that a manifest asks for.
var dependencies = Pass{
	Name:        "dependencies",
	NeedsSignal: needs(signals.Dependency{}),
	Run: func(in Input, unit *graph.Unit) {
		shared := newSharedNodes(unit)
		for _, s := range signals.Of[signals.Dependency](in.Signals) {
			source := s.Ecosystem
			id := shared.addNode(graph.Node{
				ID: graph.NamedID(graph.Package, source).Child(s.Name), Label: graph.Package, Name: s.Name, Qualifier: "__" + source + "_dep__",
				File: s.File, StartLine: s.Line, EndLine: s.Line,
				Props: graph.NewProps().Bool("external", true).Text("source", source).Done(),
			})
			shared.add(graph.Edge{
				From: graph.FileID(s.File), To: id, Type: graph.DependsOn, Line: s.Line,
				Props: graph.NewProps().Text("version", s.Version).Done(),
			})
		}
	},
}
