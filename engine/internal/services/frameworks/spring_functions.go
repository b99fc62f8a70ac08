package frameworks

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// springFunctions reads router functions: a builder's GET(path, handler), route(GET(path), handler), and Kotlin's router { }.
// They are told by the file's imports, as the types of the builders' lambdas are not known.
func springFunctions(s *scan) {
	if !s.imports("org.springframework.web.reactive.function.server", "org.springframework.web.servlet.function") {
		return
	}
	for c := range s.calls {
		functions := s.Functions(c.callee().site)
		if len(functions) == 0 && slices.Contains(httpMethods, c.name) {
			springFunction(c)
		}
		for _, fn := range functions {
			if fn.File.BaseName(fn.Get().Type) == "RouterFunction" {
				c.mount(springFunctionRouter(c), variableRouter(fn), springNesting(c))
			}
		}
	}
}

func springFunction(c call) {
	routePath, handler := predicatePath(c.arg(0)), c.arg(-1)
	if len(c.positional()) == 1 && routePath != "" {
		taker, ok := c.taker()
		if !ok || taker.name != "route" && taker.name != "andRoute" {
			return
		}
		handler = taker.arg(1)
	}
	c.route(springFunctionRouter(c), []string{c.name}, joinSegments([]string{springNesting(c), routePath}), c.handler(handler))
}

// springFunctionRouter is that of the method around a call. Spring serves a bean's; any other must be nested in one.
func springFunctionRouter(c call) router {
	on := variableRouter(c.from)
	if c.decorator(c.from, "Bean").exists() {
		c.mount("", on, c.configuredPath(springBase))
	} else {
		c.needsMount(on)
	}
	return on
}

// springNesting joins the paths of the calls of nest and path that a route stands in.
func springNesting(c call) (prefix string) {
	for range maxSteps {
		outer, ok := c.taker()
		if !ok {
			around := c.enclosing()
			if len(around) == 0 {
				break
			}
			outer = around[0]
		}
		if outer.name == "nest" || outer.name == "andNest" || outer.name == "path" {
			predicate := outer.arg(0)
			if len(outer.positional()) == 1 {
				predicate = outer.receiver() // "/users".nest { }
			}
			prefix = joinSegments([]string{predicatePath(predicate), prefix})
		}
		c = outer
	}
	return prefix
}

// predicatePath finds the path in a string, in path(string), or in predicates that are joined by and.
func predicatePath(predicate node) string {
	switch predicate = predicate.origin(); {
	case predicate.is(facts.String) || predicate.is(facts.Concat):
		return predicate.configured(predicate.text())
	case predicate.lastName() == "path" && predicate.isCall():
		return predicate.configured(predicate.arg(0).text())
	case predicate.lastName() == "and" && predicate.isCall():
		return predicatePath(predicate.receiver()) + predicatePath(predicate.arg(0))
	}
	return ""
}
