package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() { register(actix) }

func actix() Framework {
	return Framework{
		Name: "Actix", Kind: Routes, Family: rust, Packages: []string{"actix_web"}, Groups: []string{"scope", "resource"}, Slashes: exactSlashes,
		Decorators: rules{
			"get post put patch delete head options route": func(c call) {
				c.route(variableRouter(c.from), c.named("method").methods(methodIn(c.name)), c.arg(0).text(), c.from)
			},
		},
		Calls: rules{
			"scope resource": func(c call) { c.prefix(c.made(), c.arg(0)) },
			"service":        func(c call) { c.mount(c.receiver().router(), c.arg(0).router(), "") },
			"configure": func(c call) {
				if fn, ok := c.arg(0).function(); ok {
					c.mount(c.receiver().router(), parameterRouter(fn, 0), "")
				}
			},
			"route": func(c call) {
				routePath, steps := "", c.arg(-1).chain()
				if len(c.positional()) > 1 {
					routePath = c.arg(0).text()
				}
				if len(steps) > 0 {
					c.route(c.receiver().router(), []string{methodIn(steps[len(steps)-1].lastName())}, routePath, c.handler(c.link(steps, "to").arg(0)))
				}
			},
			"to": func(c call) {
				if c.link(c.receiver().chain(), "resource").exists() {
					c.route(c.receiver().router(), []string{graph.AnyMethod}, "", c.handler(c.arg(0)))
				}
			},
		},
	}
}
