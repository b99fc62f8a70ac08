package scan

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Procedure says that a definition declares, serves or calls a remote procedure.
func (s *Scan) Procedure(protocol, name, role string, from facts.Symbol, line int) {
	props := graph.NewProps().Text("protocol", protocol).Text("role", role)
	if role == graph.Serves {
		props.Text("handler", from.Get().Name)
	}
	s.Signal(graph.ProcedureSignal, name, from, line, props)
}

// Schema makes the framework for a language whose files declare procedures as members of some types.
func Schema(name, protocol, family string, isService func(*facts.Def) bool) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Procedures, Family: family, File: func(s *Scan) {
			for d := range s.Defs {
				if service := s.ParentOf(d).Get(); isService(service) {
					s.Procedure(protocol, service.Name+"/"+d.Get().Name, graph.Declares, d, s.LineOf(d))
				}
			}
		}}
	}
}

// LineNear is the line of a handler in this file, and else that of the call.
func (c Call) LineNear(handler facts.Symbol) int {
	if handler.File == c.File && handler.Def != 0 {
		return c.LineOf(handler)
	}
	return max(c.Line, 1)
}
