package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(express) }

func express() Framework {
	return Framework{
		Name: "Express", Kind: Routes, Family: script, Packages: []string{"express", "express-promise-router"}, Groups: []string{"route"}, Untyped: true,
		Calls: rules{
			"get post put patch delete head options all": func(c call) {
				if chained := c.link(c.receiver().chain(), "route"); chained.exists() && !c.arg(0).origin().is(facts.String) {
					c.route(c.receiver().router(), []string{methodIn(c.name)}, "", c.handler(c.arg(-1)))
				} else {
					verbRoute(-1)(c)
				}
			},
			"route": func(c call) {
				if len(c.positional()) == 1 && !c.arg(0).origin().is(facts.List) {
					prefixGroup(c)
				}
			},
			"use": useRouters,
		},
		File: pickedVerbs,
	}
}

// useRouters is the rule for use([prefix,] ...middleware), of which some may be routers.
func useRouters(c call) {
	prefixes := c.arg(0).constants()
	if text := c.arg(0).text(); len(prefixes) == 0 && (text != graph.Hole || namesPrefix(c.arg(0))) {
		prefixes = []string{c.arg(0).template()}
	} else if len(prefixes) == 0 {
		prefixes = []string{""}
	}
	for _, arg := range c.positional() {
		for _, child := range arg.each() {
			if !child.isRouter() {
				continue
			}
			for _, prefix := range prefixes {
				c.mount(c.receiver().router(), child.router(), prefix)
			}
		}
	}
}

// namesPrefix tells a setting, of which nothing else is known, from middleware.
func namesPrefix(n node) bool {
	name := strings.ToLower(n.lastName())
	return strings.HasSuffix(name, "prefix") || strings.HasSuffix(name, "path") || strings.HasPrefix(name, "base")
}
