package frameworks

import (
	"regexp"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(netHTTPRoutes) }

func netHTTPRoutes() Framework {
	return Framework{Name: "net/http", Kind: Routes, Family: goFamily, Packages: []string{"net/http"}, Slashes: exactSlashes, Calls: rules{
		"Handle HandleFunc": func(c call) {
			if pattern := c.arg(0).template(); pattern != graph.Hole {
				goHandle(c, []string{graph.AnyMethod}, hostInPattern().ReplaceAllString(pattern, "$1/"), c.arg(1))
			}
		},
	}}
}

var hostInPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\w+ )?[ \t]*[\w.:-]*/`) })

// goHandle serves an http.Handler, which may itself be a router.
func goHandle(c call, methods []string, routePath string, handler node) {
	on, prefix := c.receiver().router(), ""
	if stripped := handler.plain(); stripped.callee().external() == "net/http.StripPrefix" {
		prefix, handler = stripped.arg(0).text(), stripped.arg(1)
	}
	if inner := handler.wrappedRouter(maxWrappers); inner.exists() {
		c.mount(on, inner.router(), prefix)
		return
	}
	if made := handler.withoutMiddleware(maxWrappers); prefix != "" && made.isHandler() {
		c.mount(on, made.router(), prefix) // it may hold a router
	}
	if t, ok := c.Type(handler.site); ok {
		if serve, ok := c.Method(t, "ServeHTTP"); ok {
			c.route(on, methods, routePath, serve)
			return
		}
	}
	c.route(on, methods, routePath, c.handler(handler))
}

// wrappedRouter is the router that a handler is, or that middleware was put around.
func (n node) wrappedRouter(wrappers int) node {
	if n.isRouter() {
		return n
	}
	if made := n.plain(); wrappers > 0 && made.isCall() {
		return made.arg(-1).wrappedRouter(wrappers - 1)
	}
	return n.to(0)
}

// withoutMiddleware is the http.Handler or router that functions were put around.
func (n node) withoutMiddleware(wrappers int) node {
	if made := n.plain(); wrappers > 0 && made.isCall() && !n.isRouter() {
		for _, arg := range made.positional() {
			if arg.isRouter() || arg.isHandler() {
				return arg.withoutMiddleware(wrappers - 1)
			}
		}
	}
	return n
}

func (n node) isHandler() bool { return n.external() == "net/http.Handler" }
