package golang

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(gin) }

func gin() scan.Framework {
	return scan.Framework{
		Name: "Gin", Kind: scan.Routes, Family: scan.Go, Packages: []string{"github.com/gin-gonic/gin"}, Groups: []string{"Group"}, Slashes: signals.ExactSlashes,
		Calls: scan.Rules{
			"GET POST PUT PATCH DELETE HEAD OPTIONS Any": scan.SureVerbRoute(-1),
			"Handle Match":            scan.MethodsThenPath(-1),
			"Static StaticFS":         scan.StaticRoute("*filepath", "GET", "HEAD"),
			"StaticFile StaticFileFS": scan.StaticRoute("", "GET", "HEAD"),
			"Group":                   scan.PrefixGroup,
		},
	}
}
