package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() { register(hono) }

func hono() Framework {
	return Framework{
		Name: "Hono", Kind: Routes, Family: script, Packages: []string{"hono", "@hono/zod-openapi"}, Groups: []string{"basePath"}, File: pickedVerbs,
		Calls: rules{
			"get post put patch delete options all": verbRoute(-1),
			"on":                                    methodsThenPath(-1),
			"basePath":                              prefixGroup,
			"openapi": func(c call) {
				if described := c.arg(0).origin(); described.option("path").exists() {
					c.route(c.receiver().router(), described.option("method").methods(graph.AnyMethod), described.option("path").text(), c.handler(c.arg(1)))
				}
			},
			"route": func(c call) {
				// A child that was made by basePath carries that prefix below its mount.
				child := c.arg(1).router()
				if made := c.link(c.arg(1).chain(), "basePath"); made.exists() {
					c.mount(c.receiver().router(), child, joinSegments([]string{c.arg(0).text(), made.arg(0).text()}))
				} else {
					c.mount(c.receiver().router(), child, c.arg(0).text())
				}
			},
		},
	}
}
