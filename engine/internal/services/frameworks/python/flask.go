package python

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(flask) }

func flask() scan.Framework {
	serve := func(c scan.Call, routePath, view scan.Node, methods []string) {
		on := c.Receiver().Router()
		if made := view.Origin(); made.IsCall() && made.LastName() == "as_view" {
			view = made.Receiver()
		}
		if class, ok := c.Type(view.Site); !ok || !c.MethodRoutes(on, routePath.Template(), class) {
			c.Route(on, methods, routePath.Template(), c.Handler(view))
		}
	}
	return scan.Framework{
		Name: "Flask", Kind: scan.Routes, Family: scan.Python, Packages: []string{"flask", "quart", "flask_restful", "flask_restx", "flask_smorest", "apiflask"},
		Slashes: signals.ExactSlashes, Untyped: true, Groups: []string{"namespace"},
		Decorators: scan.Rules{
			"route get post put patch delete": func(c scan.Call) {
				on, routePath := c.Receiver().Router(), c.Arg(0).Or(c.Keyword("rule")).Template()
				if c.From.Get().Label.IsType() {
					c.MethodRoutes(on, routePath, c.From)
				} else if c.Name == "route" {
					c.Route(on, c.Keyword("methods").Verbs("GET"), routePath, c.From)
				} else {
					c.Route(on, []string{scan.MethodIn(c.Name)}, routePath, c.From)
				}
			},
		},
		File: pythonRouters("flask", "url_prefix"),
		Calls: scan.Rules{
			"Blueprint APIBlueprint": func(c scan.Call) { c.Prefix(c.Made(), c.Keyword("url_prefix")) },
			"register_blueprint":     func(c scan.Call) { mountOrKeepPrefix(c, c.Keyword("url_prefix")) },
			"add_url_rule": func(c scan.Call) {
				serve(c, c.Arg(0).Or(c.Keyword("rule")), c.Keyword("view_func").Or(c.Arg(2)), c.Keyword("methods").Verbs("GET"))
			},
			"init_app": func(c scan.Call) {
				if strings.Contains(c.Receiver().ExternalName(), "Api") {
					c.Mount(c.Arg(0).Router(), c.Receiver().Router(), "")
				}
			},
			"Api": func(c scan.Call) {
				c.Prefix(c.Made(), c.Keyword("prefix"))
				if app := c.Arg(0).Or(c.Keyword("app")); app.Present() {
					c.Mount(app.Router(), c.Made(), "")
				}
			},
			"Namespace":     func(c scan.Call) { c.Prefix(c.Made(), c.Keyword("path").Or(c.Arg(0))) },
			"namespace":     func(c scan.Call) { c.Mount(c.Receiver().Router(), c.Made(), c.Keyword("path").Or(c.Arg(0)).Text()) },
			"add_namespace": func(c scan.Call) { mountOrKeepPrefix(c, c.Keyword("path").Or(c.Arg(1))) },
			"add_resource": func(c scan.Call) {
				for _, routePath := range c.Positional()[min(1, len(c.Positional())):] {
					serve(c, routePath, c.Arg(0), []string{graph.AnyMethod})
				}
			},
		},
	}
}

// mountOrKeepPrefix mounts the first argument at a prefix in place of its own, or else at its own.
func mountOrKeepPrefix(c scan.Call, prefix scan.Node) {
	if prefix.Present() {
		c.Mount(c.Receiver().Router(), c.Arg(0).Router(), prefix.Text(), signals.Replaces)
	} else {
		c.Mount(c.Receiver().Router(), c.Arg(0).Router(), "")
	}
}
