package joins

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// environment joins the places that set a variable to the code that reads it.
var environment = Pass{Name: "environment", NeedsSignal: needs(graph.EnvironmentSignal, graph.ArgumentsSignal, graph.SettingSignal), Run: func(in Input, unit *graph.Unit) {
	var signals []sent
	for _, s := range filledSignals(in, graph.EnvironmentSignal) {
		for name := range strings.SplitSeq(graph.WithoutSlots(s.Name), "\n") {
			if s.Name = name; name != "" && !strings.ContainsAny(name, graph.Hole+" =") {
				signals = append(signals, s.sent)
			}
		}
	}
	shared := newSharedNodes(unit)
	for _, s := range inOrderOfRole(signals) {
		variable := shared.node(graph.EnvVar, s.Name, "__env__"+s.Name, s, graph.NewProps().Text("env_key", s.Name).Done())
		strategy := "env_read"
		if s.Props.Text("role") != graph.Uses {
			strategy = "env_set"
		}
		shared.link(s, variable, graph.Configures, graph.NewProps().Text("strategy", strategy).Text("key", s.Name).Float("confidence", 1).Done())
	}
}}
