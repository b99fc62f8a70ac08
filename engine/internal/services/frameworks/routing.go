package frameworks

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// route says that a handler serves a path on a router, by some methods.
func (c call) route(on router, methods []string, routePath string, handler facts.Symbol) {
	c.hasRouters = true
	if on.isVariable() && c.file.Family == goFamily && c.receiver().isPart() {
		c.needsMount(on)
	}
	if c.heir.File != nil {
		handler = c.overrider(c.heir, handler)
	}
	for _, method := range methods {
		props := graph.NewProps().Text("method", method).Text("router", string(on)).Text("source", c.framework.Name).Text("handler", handler.Get().Name)
		if c.framework.Slashes != "" {
			props.Bool(string(c.framework.Slashes), true)
		}
		if c.heir.File != nil {
			props.Bool("inherited", true)
		}
		if graph.WithoutSlots(routePath) != routePath && (handler == c.from || c.arg(-1).usesParameter()) {
			props.Bool("helped", true)
		}
		c.signal(graph.RouteSignal, routePath, handler, c.line, props)
	}
}

// asPrefix drops a start that is known only at run time, such as a configured base path.
func asPrefix(routePath string) string { return strings.TrimPrefix(routePath, graph.Hole) }

// verbRoute is the rule for router.get(path, ..., handler), with the handler at a position.
func verbRoute(handlerAt int) func(call) {
	return func(c call) {
		if len(c.positional()) < 2 {
			return
		}
		for _, routePath := range c.arg(0).each() {
			if text := routePath.template(); isRoutePath(text) || !c.tentative && c.receiver().isPart() {
				c.route(c.receiver().router(), []string{methodIn(c.name)}, text, c.handler(c.arg(handlerAt)))
			}
		}
	}
}

// isRoutePath tells a path from the name of a header or setting, which a framework's get also takes.
func isRoutePath(text string) bool {
	text = asPrefix(graph.WithoutSlots(text))
	return text == "" || strings.ContainsAny(text, "/*:")
}

// mount says that a parent serves a child's routes below a prefix.
func (c call) mount(parent, child router, prefix string, flags ...string) {
	if child == "" {
		return
	}
	c.hasRouters = true
	props := graph.NewProps().Text("parent", string(parent)).Text("child", string(child))
	for _, flag := range flags {
		props.Bool(flag, true)
	}
	c.signal(graph.MountSignal, prefix, c.from, 0, props)
}

// group is the rule for a call that gives a router below its first argument, or passes one to a function.
func group(c call) {
	prefix, body := c.arg(0), c.arg(1).or(c.arg(0))
	fn, takesRouter := body.function()
	if takesRouter && prefix == body {
		prefix = c.to(0)
	}
	c.mount(c.receiver().router(), c.made(), prefix.template())
	if takesRouter {
		c.mount(c.made(), parameterRouter(fn, 0), "")
	}
}

// mountAt is the rule for parent.mount(prefix, child). A function that is given a handler may wrap it, or make a router of its own.
func mountAt(c call) {
	c.mount(c.receiver().router(), c.arg(1).router(), c.arg(0).template())
	if inner := c.arg(1).withoutMiddleware(maxWrappers); inner != c.arg(1) {
		c.mount(c.receiver().router(), inner.router(), c.arg(0).template())
	}
}

// prefix gives a router a prefix of its own.
func (c call) prefix(of router, prefix node) {
	if c.hasRouters = true; prefix.exists() {
		c.prefixText(of, prefix.text())
	}
}

func (c call) prefixText(of router, prefix string) {
	c.signal(graph.PrefixSignal, prefix, c.from, 0, graph.NewProps().Text("router", string(of)))
}

// needsMount says that a router serves nothing by itself, so that its paths are not whole unless its mount is found.
func (s *scan) needsMount(r router) {
	s.signal(graph.NeedsMountSignal, string(r), s.own(0), 0, graph.NewProps())
}

func (s *scan) sameRouter(a, b router) {
	if a != "" && b != "" && a != b {
		props := graph.NewProps().Text("router", string(b))
		if a.isVariable() {
			props.Bool("variable", true)
		}
		s.signal(graph.SameRouterSignal, string(a), s.own(0), 0, props)
	}
}

// methodRoutes serves each method of a class that is named after an HTTP method, and tells whether there is any.
func (c call) methodRoutes(on router, routePath string, class facts.Symbol) (found bool) {
	for _, method := range httpMethods {
		if handler, ok := c.Method(class, strings.ToLower(method)); ok {
			c.route(on, []string{method}, routePath, handler)
			found = true
		}
	}
	return found
}

// folderWith is the nearest folder, from the file's own upwards, that holds one of some manifests.
func (s *scan) folderWith(manifests ...string) (string, bool) {
	for dir := path.Dir(s.file.Path); ; dir = path.Dir(dir) {
		if found := slices.ContainsFunc(manifests, func(name string) bool { return s.Exists(path.Join(dir, name)) }); found || dir == "." {
			return dir, found
		}
	}
}

// prefixGroup is the rule for a call that gives a router below its first argument; the rest are middleware.
func prefixGroup(c call) { c.mount(c.receiver().router(), c.made(), c.arg(0).template()) }

// methodsThenPath is the rule for router.handle(methods, path, ..., handler).
func methodsThenPath(handlerAt int) func(call) {
	return func(c call) {
		if len(c.positional()) < 3 {
			return
		}
		for _, routePath := range c.arg(1).each() {
			c.route(c.receiver().router(), c.arg(0).methodTemplates(), routePath.template(), c.handler(c.arg(handlerAt)))
		}
	}
}

// staticRoute is the rule for router.static(path, files), where the router lists that among its routes.
func staticRoute(rest string, methods ...string) func(call) {
	return func(c call) {
		if routePath := c.arg(0).text(); routePath != graph.Hole {
			c.route(c.receiver().router(), methods, joinSegments([]string{routePath, rest}), c.from)
		}
	}
}

// sureVerbRoute is verbRoute for a framework in which nothing but a router has these methods.
func sureVerbRoute(handlerAt int) func(call) {
	return func(c call) {
		c.route(c.receiver().router(), []string{methodIn(c.name)}, c.arg(0).template(), c.handler(c.arg(handlerAt)))
	}
}
