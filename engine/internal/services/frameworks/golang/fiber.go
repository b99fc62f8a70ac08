package golang

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(fiber) }

func fiber() scan.Framework {
	return scan.Framework{
		Name: "Fiber", Kind: scan.Routes, Family: scan.Go, Packages: []string{"github.com/gofiber/fiber"}, Groups: []string{"Group", "Route"},
		Calls: scan.Rules{
			"Get Post Put Patch Delete Head Options Connect Trace All": func(c scan.Call) {
				// The context's Get reads a header, with a default.
				if !strings.Contains(c.Receiver().ExternalName(), "Ctx") {
					scan.VerbRoute(-1)(c)
				}
			},
			"Add":   scan.MethodsThenPath(-1),
			"Group": scan.PrefixGroup,
			"Route": scan.Group,
			"Mount Use": func(c scan.Call) {
				if c.Arg(1).IsRouter() {
					scan.MountAt(c)
				}
			},
		},
	}
}
