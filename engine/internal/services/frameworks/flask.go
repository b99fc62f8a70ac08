package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(flask) }

func flask() Framework {
	serve := func(c call, routePath, view node, methods []string) {
		on := c.receiver().router()
		if made := view.origin(); made.isCall() && made.lastName() == "as_view" {
			view = made.receiver()
		}
		if class, ok := c.Type(view.site); !ok || !c.methodRoutes(on, routePath.template(), class) {
			c.route(on, methods, routePath.template(), c.handler(view))
		}
	}
	return Framework{
		Name: "Flask", Kind: Routes, Family: python, Packages: []string{"flask", "quart", "flask_restful", "flask_restx", "flask_smorest", "apiflask"},
		Slashes: exactSlashes, Untyped: true, Groups: []string{"namespace"},
		Decorators: rules{
			"route get post put patch delete": func(c call) {
				on, routePath := c.receiver().router(), c.arg(0).or(c.named("rule")).template()
				if c.from.Get().Label.IsType() {
					c.methodRoutes(on, routePath, c.from)
				} else if c.name == "route" {
					c.route(on, c.named("methods").methods("GET"), routePath, c.from)
				} else {
					c.route(on, []string{methodIn(c.name)}, routePath, c.from)
				}
			},
		},
		File: pythonRouters("flask", "url_prefix"),
		Calls: rules{
			"Blueprint APIBlueprint": func(c call) { c.prefix(c.made(), c.named("url_prefix")) },
			"register_blueprint":     func(c call) { mountOrKeepPrefix(c, c.named("url_prefix")) },
			"add_url_rule": func(c call) {
				serve(c, c.arg(0).or(c.named("rule")), c.named("view_func").or(c.arg(2)), c.named("methods").methods("GET"))
			},
			"init_app": func(c call) {
				if strings.Contains(c.receiver().external(), "Api") {
					c.mount(c.arg(0).router(), c.receiver().router(), "")
				}
			},
			"Api": func(c call) {
				c.prefix(c.made(), c.named("prefix"))
				if app := c.arg(0).or(c.named("app")); app.exists() {
					c.mount(app.router(), c.made(), "")
				}
			},
			"Namespace":     func(c call) { c.prefix(c.made(), c.named("path").or(c.arg(0))) },
			"namespace":     func(c call) { c.mount(c.receiver().router(), c.made(), c.named("path").or(c.arg(0)).text()) },
			"add_namespace": func(c call) { mountOrKeepPrefix(c, c.named("path").or(c.arg(1))) },
			"add_resource": func(c call) {
				for _, routePath := range c.positional()[min(1, len(c.positional())):] {
					serve(c, routePath, c.arg(0), []string{graph.AnyMethod})
				}
			},
		},
	}
}

// mountOrKeepPrefix mounts the first argument at a prefix in place of its own, or else at its own.
func mountOrKeepPrefix(c call, prefix node) {
	if prefix.exists() {
		c.mount(c.receiver().router(), c.arg(0).router(), prefix.text(), "replaces")
	} else {
		c.mount(c.receiver().router(), c.arg(0).router(), "")
	}
}
