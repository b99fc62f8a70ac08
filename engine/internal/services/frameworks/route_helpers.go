package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// passToHelper tells what a call hands to a function that may add routes for it, as handle("GET", "/users", list) does.
// The function's own routes and mounts have slots for these arguments, and the pass puts the two together.
func passToHelper(c call) {
	if fn, ok := c.calledFunction(); ok && slices.ContainsFunc(c.argumentsFor(fn), argument.mayPlaceRoute) {
		c.applyToRows(func(c call) { c.sendRouteArguments(fn) })
	}
}

func (c call) sendRouteArguments(fn facts.Symbol) {
	var keys, values, parameters, routers []string
	for _, arg := range c.argumentsFor(fn) {
		keys, values = append(keys, arg.key), append(values, arg.argumentTemplate())
	}
	handler, handlerName := c.from, ""
	for position, arg := range c.positional() {
		if arg.mayBeRouter() || arg.isHandler() {
			parameters, routers = append(parameters, string(parameterRouter(fn, position))), append(routers, string(arg.router()))
		}
		if found, ok := arg.handlerWithin(maxWrappers); ok && found.Get().Label.IsCallable() && !arg.isRouter() {
			handler, handlerName = found, found.Get().Name
		}
	}
	props := graph.NewProps().Texts("keys", keys).Texts("values", values).Texts("parameters", parameters).Texts("routers", routers)
	c.signal(graph.RouteArgumentsSignal, ownName(fn), handler, c.line, props.Text("handler", handlerName).Text("within", c.wrapperPrefix(fn)))
}

// wrapperPrefix is for a type that wraps a router: the paths of its groups that a call of its method is made on, or within.
func (c call) wrapperPrefix(method facts.Symbol) (prefix string) {
	if method.Get().Label != graph.Method {
		return ""
	}
	groups := c.receiver().chain()
	for _, outer := range c.enclosing() {
		groups = append(groups, outer.node)
	}
	for _, group := range groups {
		fn, ok := group.callee().function()
		if ok && fn.Get().Label == graph.Method && endsInAny(strings.ToLower(fn.Get().Name), "group route router prefix") {
			if text := group.arg(0).text(); strings.HasPrefix(text, "/") {
				prefix = joinSegments([]string{text, prefix})
			}
		}
	}
	return prefix
}

func (a argument) mayPlaceRoute() bool {
	if literal := a.plain(); literal.is(facts.String) && strings.HasPrefix(literal.expr().Text, "/") {
		return true
	}
	return endsInAny(strings.ToLower(a.name), "path pattern prefix route rule url uri endpoint resource")
}

// methodTemplates is methods, with a slot where a helper is given the method.
func (n node) methodTemplates() []string {
	if n.plain().is(facts.Parameter) {
		return []string{n.template()}
	}
	return n.methods(graph.AnyMethod)
}

func (n node) usesParameter() bool {
	steps := 8 * maxSteps
	return n.find(func(part node) bool { return part.is(facts.Parameter) }, &steps).exists()
}
