package golang

import (
	"regexp"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(netHTTPRoutes) }

func netHTTPRoutes() scan.Framework {
	return scan.Framework{Name: "net/http", Kind: scan.Routes, Family: scan.Go, Packages: []string{"net/http"}, Slashes: signals.ExactSlashes, Calls: scan.Rules{
		"Handle HandleFunc": func(c scan.Call) {
			if pattern := c.Arg(0).Template(); pattern != graph.Hole {
				goHandle(c, []string{graph.AnyMethod}, hostInPattern().ReplaceAllString(pattern, "$1/"), c.Arg(1))
			}
		},
	}}
}

var hostInPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+ )?[ \t]*[\w.:-]*/`) })

// goHandle serves an http.Handler, which may itself be a router.
func goHandle(c scan.Call, methods []string, routePath string, handler scan.Node) {
	on, prefix := c.Receiver().Router(), ""
	if stripped := handler.Plain(); stripped.Callee().ExternalName() == "net/http.StripPrefix" {
		prefix, handler = stripped.Arg(0).Text(), stripped.Arg(1)
	}
	if inner := wrappedRouter(handler, scan.MaxWrappers); inner.Present() {
		c.Mount(on, inner.Router(), prefix)
		return
	}
	if made := handler.WithoutMiddleware(scan.MaxWrappers); prefix != "" && made.IsHandler() {
		c.Mount(on, made.Router(), prefix) // it may hold a router
	}
	if t, ok := c.Type(handler.Site); ok {
		if serve, ok := c.Method(t, "ServeHTTP"); ok {
			c.Route(on, methods, routePath, serve)
			return
		}
	}
	c.Route(on, methods, routePath, c.Handler(handler))
}

// wrappedRouter is the router that a handler is, or that middleware was put around.
func wrappedRouter(n scan.Node, wrappers int) scan.Node {
	if n.IsRouter() {
		return n
	}
	if made := n.Plain(); wrappers > 0 && made.IsCall() {
		return wrappedRouter(made.Arg(-1), wrappers-1)
	}
	return n.To(0)
}
