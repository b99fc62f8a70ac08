package javascript

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(express) }

func express() scan.Framework {
	return scan.Framework{
		Name: "Express", Kind: scan.Routes, Family: scan.JavaScript, Packages: []string{"express", "express-promise-router"}, Groups: []string{"route"}, Untyped: true,
		Calls: scan.Rules{
			"get post put patch delete head options all": func(c scan.Call) {
				if chained := c.Link(c.Receiver().Chain(), "route"); chained.Present() && !c.Arg(0).Origin().Is(facts.String) {
					c.Route(c.Receiver().Router(), []string{scan.MethodIn(c.Name)}, "", c.Handler(c.Arg(-1)))
				} else {
					scan.VerbRoute(-1)(c)
				}
			},
			"route": func(c scan.Call) {
				if len(c.Positional()) == 1 && !c.Arg(0).Origin().Is(facts.List) {
					scan.PrefixGroup(c)
				}
			},
			"use": useRouters,
		},
		File: scan.PickedVerbs,
	}
}

// useRouters is the rule for use([prefix,] ...middleware), of which some may be routers.
func useRouters(c scan.Call) {
	prefixes := c.Arg(0).Constants()
	if text := c.Arg(0).Text(); len(prefixes) == 0 && (text != graph.Hole || namesPrefix(c.Arg(0))) {
		prefixes = []string{c.Arg(0).Template()}
	} else if len(prefixes) == 0 {
		prefixes = []string{""}
	}
	for _, arg := range c.Positional() {
		for _, child := range arg.Each() {
			if !child.IsRouter() {
				continue
			}
			c.Guards(child.Router(), c.Positional())
			for _, prefix := range prefixes {
				c.Mount(c.Receiver().Router(), child.Router(), prefix)
			}
		}
	}
}

// namesPrefix tells a setting, of which nothing else is known, from middleware.
func namesPrefix(n scan.Node) bool {
	name := strings.ToLower(n.LastName())
	return strings.HasSuffix(name, "prefix") || strings.HasSuffix(name, "path") || strings.HasPrefix(name, "base")
}
