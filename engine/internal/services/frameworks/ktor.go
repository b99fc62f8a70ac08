package frameworks

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(ktor) }

func ktor() Framework {
	packages := []string{"io.ktor.server.routing", "io.ktor.routing"}
	return Framework{
		Name: "Ktor", Kind: Routes, Family: jvm, Packages: packages,
		Calls: rules{
			"get post put patch delete head options": func(c call) {
				if _, hasBody := c.arg(-1).function(); hasBody && !c.receiver().exists() {
					routePath := ""
					if len(c.positional()) > 1 {
						routePath = c.arg(0).text()
					}
					c.route(ktorScope(c), []string{methodIn(c.name)}, routePath, c.from)
				}
			},
			"route": func(c call) {
				c.mount(ktorScope(c), c.made(), c.arg(0).text())
				if len(c.positional()) > 2 {
					c.route(c.made(), c.arg(1).methods(graph.AnyMethod), "", c.from)
				}
			},
		},
		// A function that adds routes does so below the route from which it is called.
		File: func(s *scan) {
			if !s.imports(packages...) {
				return
			}
			for i, ref := range s.file.Refs {
				if c := s.callAt(i); ref.Kind == facts.CallRef && !c.receiver().exists() {
					for _, fn := range s.Defined(c.name) {
						if fn.File.BaseName(fn.Get().Owner) == "Route" {
							c.mount(ktorScope(c), variableRouter(fn), "")
						}
					}
				}
			}
		},
	}
}

func ktorScope(c call) router {
	for _, outer := range c.enclosing() {
		if outer.name == "route" {
			return outer.made()
		}
	}
	return variableRouter(c.from)
}
