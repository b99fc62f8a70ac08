package rust

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(axum) }

func axum() scan.Framework {
	return scan.Framework{
		Name: "Axum", Kind: scan.Routes, Family: scan.Rust, Packages: []string{"axum"},
		Calls: scan.Rules{
			"route": func(c scan.Call) {
				for _, verb := range c.Arg(1).Chain() {
					if name := verb.LastName(); name == "any" || strings.EqualFold(scan.MethodIn(name), name) {
						c.Route(c.Receiver().Router(), []string{scan.MethodIn(name)}, c.Arg(0).Text(), c.Handler(verb.Arg(0)))
					}
				}
			},
			"nest":  scan.MountAt,
			"merge": func(c scan.Call) { c.Mount(c.Receiver().Router(), c.Arg(0).Router(), "") },
		},
	}
}
