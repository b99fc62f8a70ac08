package rust

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(actix) }

func actix() scan.Framework {
	return scan.Framework{
		Name: "Actix", Kind: scan.Routes, Family: scan.Rust, Packages: []string{"actix_web"}, Groups: []string{"scope", "resource"}, Slashes: signals.ExactSlashes,
		Decorators: scan.Rules{
			"get post put patch delete head options route": func(c scan.Call) {
				c.Route(scan.VariableRouter(c.From), c.Keyword("method").Verbs(scan.MethodIn(c.Name)), c.Arg(0).Text(), c.From)
			},
		},
		Calls: scan.Rules{
			"scope resource": func(c scan.Call) { c.Prefix(c.Made(), c.Arg(0)) },
			"service":        func(c scan.Call) { c.Mount(c.Receiver().Router(), c.Arg(0).Router(), "") },
			"configure": func(c scan.Call) {
				if fn, ok := c.Arg(0).Function(); ok {
					c.Mount(c.Receiver().Router(), scan.ParameterRouter(fn, 0), "")
				}
			},
			"route": func(c scan.Call) {
				routePath, steps := "", c.Arg(-1).Chain()
				if len(c.Positional()) > 1 {
					routePath = c.Arg(0).Text()
				}
				if len(steps) > 0 {
					c.Route(c.Receiver().Router(), []string{scan.MethodIn(steps[len(steps)-1].LastName())}, routePath, c.Handler(c.Link(steps, "to").Arg(0)))
				}
			},
			"to": func(c scan.Call) {
				if c.Link(c.Receiver().Chain(), "resource").Present() {
					c.Route(c.Receiver().Router(), []string{graph.AnyMethod}, "", c.Handler(c.Arg(0)))
				}
			},
		},
	}
}
