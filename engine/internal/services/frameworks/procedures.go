package frameworks

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// procedure says that a definition declares, serves or calls a remote procedure.
func (s *scan) procedure(protocol, name, role string, from facts.Symbol, line int) {
	props := graph.NewProps().Text("protocol", protocol).Text("role", role)
	if role == graph.Serves {
		props.Text("handler", from.Get().Name)
	}
	s.signal(graph.ProcedureSignal, name, from, line, props)
}

// schema makes the framework for a language whose files declare procedures as members of some types.
func schema(name, protocol, family string, isService func(*facts.Def) bool) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Procedures, Family: family, File: func(s *scan) {
			for d := range s.defs {
				if service := s.parentOf(d).Get(); isService(service) {
					s.procedure(protocol, service.Name+"/"+d.Get().Name, graph.Declares, d, s.lineOf(d))
				}
			}
		}}
	}
}

// lineNear is the line of a handler in this file, and else that of the call.
func (c call) lineNear(handler facts.Symbol) int {
	if handler.File == c.file && handler.Def != 0 {
		return c.lineOf(handler)
	}
	return max(c.line, 1)
}
