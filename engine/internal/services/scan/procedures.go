package scan

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// Procedure says that a definition declares, serves or calls a remote procedure.
func (s *Scan) Procedure(protocol, name string, role signals.Role, from facts.Symbol, line int) {
	procedure := signals.Procedure{Protocol: protocol, Name: name, Role: role}
	if role == signals.Serves {
		procedure.Handler = from.Get().Name
	}
	s.Send(from, line, &procedure)
}

// Schema makes the framework for a language whose files declare procedures as members of some types.
func Schema(name, protocol, family string, isService func(*facts.Def) bool) func() Framework {
	return func() Framework {
		return Framework{Name: name, Kind: Procedures, Family: family, File: func(s *Scan) {
			for d := range s.Defs {
				if service := s.ParentOf(d).Get(); isService(service) {
					s.Procedure(protocol, service.Name+"/"+d.Get().Name, signals.Declares, d, s.LineOf(d))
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
