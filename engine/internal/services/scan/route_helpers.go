package scan

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// passToHelper tells what a call hands to a function that may add routes for it, as handle("GET", "/users", list) does.
// The function's own routes and mounts have slots for these arguments, and the pass puts the two together.
func passToHelper(c Call) {
	if fn, ok := c.CalledFunction(); ok && slices.ContainsFunc(c.argumentsFor(fn), argument.mayPlaceRoute) {
		c.ApplyToRows(func(c Call) { c.sendRouteArguments(fn) })
	}
}

func (c Call) sendRouteArguments(fn facts.Symbol) {
	var keys, values, parameters, routers []string
	for _, arg := range c.argumentsFor(fn) {
		keys, values = append(keys, arg.key), append(values, arg.argumentTemplate())
	}
	handler, handlerName := c.From, ""
	for position, arg := range c.Positional() {
		if arg.mayBeRouter() || arg.IsHandler() {
			parameters, routers = append(parameters, string(ParameterRouter(fn, position))), append(routers, string(arg.Router()))
		}
		if found, ok := arg.handlerWithin(MaxWrappers); ok && found.Get().Label.IsCallable() && !arg.IsRouter() {
			handler, handlerName = found, found.Get().Name
		}
	}
	c.Send(handler, c.Line, &signals.RouteArguments{
		Passed:     signals.Passed{Callee: ownName(fn), Keys: keys, Values: values},
		Parameters: parameters, Routers: routers, Handler: handlerName, Within: c.wrapperPrefix(fn),
	})
}

// wrapperPrefix is for a type that wraps a router: the paths of its groups that a call of its method is made on, or within.
func (c Call) wrapperPrefix(method facts.Symbol) (prefix string) {
	if method.Get().Label != graph.Method {
		return ""
	}
	groups := c.Receiver().Chain()
	for _, outer := range c.Enclosing() {
		groups = append(groups, outer.Node)
	}
	for _, group := range groups {
		fn, ok := group.Callee().Function()
		if ok && fn.Get().Label == graph.Method && EndsInAny(strings.ToLower(fn.Get().Name), "group route router prefix") {
			if text := group.Arg(0).Text(); strings.HasPrefix(text, "/") {
				prefix = JoinSegments([]string{text, prefix})
			}
		}
	}
	return prefix
}

func (a argument) mayPlaceRoute() bool {
	if literal := a.Plain(); literal.Is(facts.String) && strings.HasPrefix(literal.Expr().Text, "/") {
		return true
	}
	return EndsInAny(strings.ToLower(a.name), "path pattern prefix route rule url uri endpoint resource")
}

// MethodTemplates is methods, with a slot where a helper is given the method.
func (n Node) MethodTemplates() []string {
	if n.Plain().Is(facts.Parameter) {
		return []string{n.Template()}
	}
	return n.Verbs(graph.AnyMethod)
}

func (n Node) usesParameter() bool {
	steps := 8 * MaxSteps
	return n.Find(func(part Node) bool { return part.Is(facts.Parameter) }, &steps).Present()
}
