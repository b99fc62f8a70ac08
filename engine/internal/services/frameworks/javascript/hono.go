package javascript

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(hono) }

func hono() scan.Framework {
	return scan.Framework{
		Name: "Hono", Kind: scan.Routes, Family: scan.JavaScript, Packages: []string{"hono", "@hono/zod-openapi"}, Groups: []string{"basePath"}, File: scan.PickedVerbs,
		Calls: scan.Rules{
			"get post put patch delete options all": scan.VerbRoute(-1),
			"on":                                    scan.MethodsThenPath(-1),
			"basePath":                              scan.PrefixGroup,
			"openapi": func(c scan.Call) {
				if described := c.Arg(0).Origin(); described.Option("path").Present() {
					c.Route(c.Receiver().Router(), described.Option("method").Verbs(graph.AnyMethod), described.Option("path").Text(), c.Handler(c.Arg(1)))
				}
			},
			"route": func(c scan.Call) {
				// A child that was made by basePath carries that prefix below its mount.
				child := c.Arg(1).Router()
				if made := c.Link(c.Arg(1).Chain(), "basePath"); made.Present() {
					c.Mount(c.Receiver().Router(), child, scan.JoinSegments([]string{c.Arg(0).Text(), made.Arg(0).Text()}))
				} else {
					c.Mount(c.Receiver().Router(), child, c.Arg(0).Text())
				}
			},
		},
	}
}
