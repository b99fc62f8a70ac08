package javascript

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(koa) }

func koa() scan.Framework {
	return scan.Framework{
		Name: "Koa", Kind: scan.Routes, Family: scan.JavaScript, Packages: []string{"koa", "koa-router", "@koa/router", "koa-mount"}, File: scan.PickedVerbs,
		Calls: scan.Rules{
			"get post put patch delete del head options all": func(c scan.Call) {
				// A route may be given a name before its path.
				if named, ok := c.Arg(1).Constant(); ok && len(c.Positional()) > 2 {
					c.Route(c.Receiver().Router(), []string{scan.MethodIn(c.Name)}, named, c.Handler(c.Arg(-1)))
				} else {
					scan.VerbRoute(-1)(c)
				}
			},
			"use":    useRouters,
			"prefix": func(c scan.Call) { c.Prefix(c.Receiver().Router(), c.Arg(0)) },
			scan.AnyName: func(c scan.Call) {
				if strings.HasPrefix(c.Callee().ExternalName(), "koa-mount") {
					koaMount(c)
				} else if !c.Receiver().Present() {
					c.Prefix(c.Made(), c.Option("prefix"))
				}
			},
		},
	}
}

// koaMount reads mount([prefix,] application), which is itself given to use.
func koaMount(c scan.Call) {
	prefix := ""
	if len(c.Positional()) > 1 {
		prefix = c.Arg(0).Text()
	}
	c.Mount(c.Made(), c.Arg(-1).Router(), prefix)
}
