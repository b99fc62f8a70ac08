package story

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// codeOfHandlers takes a class's methods for its code, as a view or a controller may handle a route as a whole.
func (t *teller) codeOfHandlers() []snapshot.NodeID {
	code := slices.Clone(t.Handlers)
	for _, handler := range t.Handlers {
		methods := query.Neighbours(t.g, handler, snapshot.Types(graph.DefinesMethod), false)
		for _, method := range methods {
			if !t.servesOtherRoutes(method) && !t.isUsedAmong(method, methods) {
				code = append(code, method)
			}
		}
	}
	return code
}

// servesOtherRoutes tells a method that has routes of its own, or that is named after another HTTP method than the route's.
func (t *teller) servesOtherRoutes(method snapshot.NodeID) bool {
	verb, own := strings.ToUpper(t.g.Name(method)), t.g.Props(t.Route).Text("method")
	if slices.Contains(graph.HTTPMethods, verb) {
		return own != graph.AnyMethod && own != verb
	}
	return query.Neighbours(t.g, method, snapshot.Types(graph.Handles), false) != nil
}

// isUsedAmong tells a method that another of its class calls, and that belongs to the story only if that one does.
func (t *teller) isUsedAmong(method snapshot.NodeID, methods []snapshot.NodeID) bool {
	if slices.Contains(graph.HTTPMethods, strings.ToUpper(t.g.Name(method))) {
		return false
	}
	callers := query.Neighbours(t.g, method, snapshot.Types(graph.Calls), true)
	return slices.ContainsFunc(callers, func(caller snapshot.NodeID) bool { return caller != method && slices.Contains(methods, caller) })
}

// addEffectsOfFilters follows the middleware that is a method of the handler's class, since it often loads the rows.
func (t *teller) addEffectsOfFilters(walk query.Trace) {
	var filters []snapshot.NodeID
	for _, handler := range t.Handlers {
		for _, name := range t.Middleware {
			if filter, ok := t.siblingOf(handler, name); ok {
				filters = append(filters, filter)
			}
		}
	}
	for _, step := range walk.From(filters).Steps {
		if _, isKnown := t.steps[step.Node]; !isKnown {
			t.steps[step.Node] = step
			filters = append(filters, step.Node)
		}
	}
	for _, id := range filters {
		t.addEffects(id)
	}
}

// siblingOf finds a method of the handler's class, or of the nearest base that has one of that name.
func (t *teller) siblingOf(handler snapshot.NodeID, name string) (snapshot.NodeID, bool) {
	defines := snapshot.Types(graph.DefinesMethod)
	classes := query.Neighbours(t.g, handler, defines, true)
	for i := 0; i < len(classes); i++ {
		for _, method := range query.Neighbours(t.g, classes[i], defines, false) {
			if t.g.Name(method) == name {
				return method, true
			}
		}
		for _, base := range query.Neighbours(t.g, classes[i], snapshot.Types(graph.Inherits, graph.Implements), false) {
			if !slices.Contains(classes, base) {
				classes = append(classes, base)
			}
		}
	}
	return 0, false
}
