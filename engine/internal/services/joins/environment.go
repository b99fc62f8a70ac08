package joins

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// environment joins the places that set a variable to the code that reads it.
var environment = Pass{Name: "environment", NeedsSignal: needs(signals.Environment{}, signals.Arguments{}, signals.Setting{}), Run: func(in Input, unit *graph.Unit) {
	var uses []signals.Environment
	sent, _ := filledSignals(in, func(s *signals.Environment) (text, method *string) { return &s.Name, new(string) })
	for _, s := range sent {
		for name := range strings.SplitSeq(graph.WithoutSlots(s.Name), "\n") {
			if name != "" && !strings.ContainsAny(name, graph.Hole+" =") {
				uses = append(uses, signals.Environment{Sender: s.Sender, Name: name, Role: s.Role})
			}
		}
	}
	shared := newSharedNodes(unit)
	for _, s := range inOrderOfRole(uses, func(s signals.Environment) signals.Role { return s.Role }) {
		variable := shared.node(graph.EnvVar, s.Name, "__env__"+s.Name, s.Sender, graph.NewProps().Text("env_key", s.Name).Done())
		strategy := "env_read"
		if s.Role != signals.Uses {
			strategy = "env_set"
		}
		shared.link(s.Sender, variable, graph.Configures, graph.NewProps().Text("strategy", strategy).Text("key", s.Name).Float("confidence", 1).Done())
	}
}}
