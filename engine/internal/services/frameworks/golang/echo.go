package golang

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(echo) }

func echo() scan.Framework {
	return scan.Framework{
		Name: "Echo", Kind: scan.Routes, Family: scan.Go, Packages: []string{"github.com/labstack/echo"}, Groups: []string{"Group"}, Slashes: signals.ExactSlashes,
		Calls: scan.Rules{
			"GET POST PUT PATCH DELETE HEAD OPTIONS CONNECT TRACE Any": scan.SureVerbRoute(1),
			"Add Match":       scan.MethodsThenPath(2),
			"Static StaticFS": scan.StaticRoute("*", "GET"),
			"File FileFS": func(c scan.Call) {
				if c.Receiver().IsRouter() { // a context sends a file by the same names
					scan.StaticRoute("", "GET")(c)
				}
			},
			"Group": scan.PrefixGroup,
		},
	}
}
