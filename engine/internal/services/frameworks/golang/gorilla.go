package golang

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(gorilla) }

func gorilla() scan.Framework {
	methods := func(c scan.Call) (methods []string) {
		for _, arg := range c.Link(c.WholeChain(), "Methods").Items() {
			methods = append(methods, arg.MethodTemplates()...)
		}
		if methods == nil {
			return []string{graph.AnyMethod}
		}
		return methods
	}
	return scan.Framework{
		Name: "gorilla/mux", Kind: scan.Routes, Family: scan.Go, Packages: []string{"github.com/gorilla/mux"},
		Groups: []string{"PathPrefix", "Path"}, Slashes: signals.ExactSlashes,
		Calls: scan.Rules{
			"Handle HandleFunc":   func(c scan.Call) { goHandle(c, methods(c), c.Arg(0).Template(), c.Arg(1)) },
			"Handler HandlerFunc": func(c scan.Call) { goHandle(c, methods(c), "", c.Arg(0)) },
			"PathPrefix Path":     scan.PrefixGroup,
		},
	}
}
