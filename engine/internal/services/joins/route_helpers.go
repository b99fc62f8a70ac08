package joins

import (
	"cmp"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// routeHelpers has the calls of the functions that add routes or mounts for their callers, by callee.
type routeHelpers map[string][]signals.RouteArguments

func routeHelpersOf(in Input) routeHelpers {
	calls := routeHelpers{}
	for _, s := range signals.Of[signals.RouteArguments](in.Signals) {
		calls[s.Callee] = append(calls[s.Callee], s)
	}
	return calls
}

func (h routeHelpers) routes(routes []signals.Route) []signals.Route {
	return expand(h, routes, func(s *signals.Route) *string { return &s.Path }, func(s *signals.Route, call signals.RouteArguments) {
		s.Method = cmp.Or(graph.FillSlots(s.Method, fillerOf(call.Passed, call.Callee)), s.Method)
		s.Router = passedRouter(call, s.Router)
		s.Within = joinPath(call.Within, s.Within)
		if s.HandlerIsPassed && call.Handler != "" {
			s.From, s.Line, s.File = call.From, call.Line, call.File
			s.Handler, s.Elsewhere = call.Handler, call.Elsewhere
		}
	})
}

func (h routeHelpers) mounts(mounts []signals.Mount) []signals.Mount {
	return expand(h, mounts, func(s *signals.Mount) *string { return &s.Prefix }, func(s *signals.Mount, call signals.RouteArguments) {
		s.Parent, s.Child = passedRouter(call, s.Parent), passedRouter(call, s.Child)
	})
}

// passedRouter is the router that a call passes for a parameter, and else the same one.
func passedRouter(call signals.RouteArguments, router string) string {
	if i := slices.Index(call.Parameters, router); i >= 0 {
		return cmp.Or(call.Routers[i], router)
	}
	return router
}

// expand gives each route or mount once for every call that supplies a part of its path, with a hole for the rest.
// calledBy puts in what else that call passes.
func expand[T any, P signals.Pointer[T]](h routeHelpers, all []T, pathOf func(P) *string, calledBy func(P, signals.RouteArguments)) (expanded []T) {
	var left int
	var add func(s T, tried []string)
	add = func(s T, tried []string) {
		path := pathOf(&s)
		callees := nextCallees(*path, tried)
		if callees == nil || len(tried) == maxWrappers {
			*path = graph.WithoutSlots(withDefaults(*path))
			expanded = append(expanded, s)
			return
		}
		tried = append(slices.Clip(tried), callees[0])
		before := len(expanded)
		for _, call := range h[callees[0]] {
			left--
			if left >= 0 && (!call.Test || P(&s).Origin().Test) {
				called := s
				*pathOf(&called) = graph.FillSlots(*path, fillerOf(call.Passed, call.Callee))
				calledBy(&called, call)
				add(called, tried)
			}
		}
		if len(expanded) == before {
			add(s, tried)
		}
	}
	for _, s := range all {
		left = maxFillings
		add(s, nil)
	}
	return expanded
}
