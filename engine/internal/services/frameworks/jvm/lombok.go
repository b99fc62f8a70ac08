package jvm

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(lombok) }

// lombok makes a call of a generated accessor, or of a builder's method, a use of the field behind it.
func lombok() scan.Framework {
	return scan.Framework{Name: "Lombok", Kind: scan.Dispatch, Family: scan.JVM, File: func(s *scan.Scan) {
		for _, kind := range []facts.RefKind{facts.CallRef, facts.ReadRef} {
			for c := range s.Uses(kind) {
				if c.Name == "builder" || c.Name == "toBuilder" {
					builds(c)
				} else {
					usesAccessor(c)
				}
			}
		}
	}}
}

func usesAccessor(c scan.Call) {
	for _, verb := range []string{"get", "is", "set", "with"} {
		property, ok := strings.CutPrefix(c.Name, verb)
		if !ok || property == "" {
			continue
		}
		accessor, ok := c.Callee().Function()
		if !ok || !accessor.Get().Flags.Has(graph.Generated) {
			return
		}
		kind := graph.Reads
		if verb == "set" || verb == "with" {
			kind = graph.Writes
		}
		for _, field := range c.Fields(c.ParentOf(accessor)) {
			if name := field.Get().Name; strings.EqualFold(name, property) || strings.EqualFold(name, "is"+property) {
				c.Reaches(field, kind, "accessor")
			}
		}
	}
}

func builds(c scan.Call) {
	class, ok := c.Receiver().Class()
	if !ok || !c.Decorator(class, "Builder", "SuperBuilder").Present() {
		return
	}
	for _, step := range c.Following() {
		if field, ok := c.Method(class, step.LastName()); ok && field.Get().Label == graph.Field {
			c.CallOf(step).Reaches(field, graph.Writes, "builder")
		}
	}
}
