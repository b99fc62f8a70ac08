package golang

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(httpRouter) }

func httpRouter() scan.Framework {
	return scan.Framework{
		Name: "httprouter", Kind: scan.Routes, Family: scan.Go, Packages: []string{"github.com/julienschmidt/httprouter"},
		Calls: scan.Rules{
			"GET POST PUT PATCH DELETE HEAD OPTIONS": scan.SureVerbRoute(-1),
			"Handle Handler HandlerFunc":             func(c scan.Call) { goHandle(c, c.Arg(0).MethodTemplates(), c.Arg(1).Template(), c.Arg(2)) },
			// The path already ends in /*filepath.
			"ServeFiles": scan.StaticRoute("", "GET"),
		},
	}
}
