package architecture

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// isEntryPoint leaves out Go's init functions, which run by themselves but start no program.
func isEntryPoint(g *snapshot.Graph, id snapshot.NodeID) bool {
	return g.Flags(id).Has(graph.EntryPoint) && g.Name(id) != "init"
}

// EntryPoints are where programs start, those nearest the root first.
func (s *Scope) EntryPoints() []snapshot.NodeID {
	entries := slices.DeleteFunc(slices.Clone(s.code), func(id snapshot.NodeID) bool { return !isEntryPoint(s.g, id) })
	slices.SortStableFunc(entries, func(a, b snapshot.NodeID) int {
		return strings.Count(s.g.File(a), "/") - strings.Count(s.g.File(b), "/")
	})
	return entries
}

// Route is a route that the project serves. Handler is the route itself when none is known.
type Route struct{ Route, Handler snapshot.NodeID }

// Routes lists the routes that code in the scope handles, outside tests, and apart from them those that only an OpenAPI file
// describes. Those count as the project's own if no code handles any path, and none calls one of them.
func (s *Scope) Routes() (routes, described []Route) {
	g, handlesPaths := s.g, false
	for id := range g.WithLabel(graph.Route) {
		handlers := query.Neighbours(g, id, snapshot.Types(graph.Handles), true)
		for _, handler := range handlers {
			if (s.holds(handler) || s.holds(id)) && !g.Flags(handler).Has(notOwnCode) && !g.Flags(id).Has(notOwnCode) {
				routes, handlesPaths = append(routes, Route{id, handler}), handlesPaths || !query.IsProcedure(g, id)
			}
		}
		if handlers == nil && g.File(id) != "" && !query.IsProcedure(g, id) && s.holds(id) && !g.Flags(id).Has(notOwnCode) {
			described = append(described, Route{id, id})
		}
	}
	isCalled := func(r Route) bool { return query.Neighbours(g, r.Route, query.ServiceCalls, true) != nil }
	if !handlesPaths && !slices.ContainsFunc(described, isCalled) {
		routes, described = append(routes, described...), nil
	}
	inOrder := func(a, b Route) int { return cmp.Or(g.Compare(a.Route, b.Route), g.Compare(a.Handler, b.Handler)) }
	slices.SortFunc(routes, inOrder)
	slices.SortFunc(described, inOrder)
	return routes, described
}

// Hotspot is a function, and how many others call it.
type Hotspot struct {
	Node  snapshot.NodeID
	FanIn int
}

// Hotspots ranks functions by their callers anywhere in the project, outside tests.
func (s *Scope) Hotspots() (hotspots []Hotspot) {
	for _, id := range s.code {
		if !s.g.Label(id).IsCallable() {
			continue
		}
		fanIn := 0
		for e := range s.g.In(id, calls) {
			if e.From != id && !s.g.Flags(e.From).Has(notOwnCode) {
				fanIn++
			}
		}
		if fanIn > 0 {
			hotspots = append(hotspots, Hotspot{id, fanIn})
		}
	}
	slices.SortStableFunc(hotspots, func(a, b Hotspot) int { return b.FanIn - a.FanIn })
	return hotspots
}
