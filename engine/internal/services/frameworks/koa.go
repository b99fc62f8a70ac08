package frameworks

import "strings"

func init() { register(koa) }

func koa() Framework {
	return Framework{
		Name: "Koa", Kind: Routes, Family: script, Packages: []string{"koa", "koa-router", "@koa/router", "koa-mount"}, File: pickedVerbs,
		Calls: rules{
			"get post put patch delete del head options all": func(c call) {
				// A route may be given a name before its path.
				if named, ok := c.arg(1).constant(); ok && len(c.positional()) > 2 {
					c.route(c.receiver().router(), []string{methodIn(c.name)}, named, c.handler(c.arg(-1)))
				} else {
					verbRoute(-1)(c)
				}
			},
			"use":    useRouters,
			"prefix": func(c call) { c.prefix(c.receiver().router(), c.arg(0)) },
			anyName: func(c call) {
				if strings.HasPrefix(c.callee().external(), "koa-mount") {
					koaMount(c)
				} else if !c.receiver().exists() {
					c.prefix(c.made(), c.option("prefix"))
				}
			},
		},
	}
}

// koaMount reads mount([prefix,] application), which is itself given to use.
func koaMount(c call) {
	prefix := ""
	if len(c.positional()) > 1 {
		prefix = c.arg(0).text()
	}
	c.mount(c.made(), c.arg(-1).router(), prefix)
}
