package jvm

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(ktor) }

func ktor() scan.Framework {
	packages := []string{"io.ktor.server.routing", "io.ktor.routing"}
	return scan.Framework{
		Name: "Ktor", Kind: scan.Routes, Family: scan.JVM, Packages: packages,
		Calls: scan.Rules{
			"get post put patch delete head options": func(c scan.Call) {
				if _, hasBody := c.Arg(-1).Function(); hasBody && !c.Receiver().Present() {
					routePath := ""
					if len(c.Positional()) > 1 {
						routePath = c.Arg(0).Text()
					}
					c.Route(ktorScope(c), []string{scan.MethodIn(c.Name)}, routePath, c.From)
				}
			},
			"route": func(c scan.Call) {
				c.Mount(ktorScope(c), c.Made(), c.Arg(0).Text())
				if len(c.Positional()) > 2 {
					c.Route(c.Made(), c.Arg(1).Verbs(graph.AnyMethod), "", c.From)
				}
			},
		},
		// A function that adds routes does so below the route from which it is called.
		File: func(s *scan.Scan) {
			if !s.ImportsAny(packages...) {
				return
			}
			for i, ref := range s.File.Refs {
				if c := s.CallAt(i); ref.Kind == facts.CallRef && !c.Receiver().Present() {
					for _, fn := range s.Defined(c.Name) {
						if fn.File.BaseName(fn.Get().Owner) == "Route" {
							c.Mount(ktorScope(c), scan.VariableRouter(fn), "")
						}
					}
				}
			}
		},
	}
}

func ktorScope(c scan.Call) scan.Router {
	for _, outer := range c.Enclosing() {
		if outer.Name == "route" {
			return outer.Made()
		}
	}
	return scan.VariableRouter(c.From)
}
