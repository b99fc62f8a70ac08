package joins

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// routeHelpers has the calls of the functions that add routes or mounts for their callers, by callee.
type routeHelpers map[string][]sent

func routeHelpersOf(in Input) routeHelpers {
	calls := routeHelpers{}
	for _, s := range signalsOf(in, graph.RouteArgumentsSignal) {
		calls[s.Name] = append(calls[s.Name], s)
	}
	return calls
}

// expand gives each route or mount once for every call that supplies a part of its path, with a hole for the rest.
func (h routeHelpers) expand(signals []sent) (expanded []sent) {
	for _, s := range signals {
		left := maxFillings
		expanded = h.appendCalls(expanded, s, nil, &left)
	}
	return expanded
}

func (h routeHelpers) appendCalls(to []sent, s sent, tried []string, left *int) []sent {
	callees := nextCallees(s.Name, tried)
	if callees == nil || len(tried) == maxWrappers {
		s.Name = graph.WithoutSlots(withDefaults(s.Name))
		return append(to, s)
	}
	tried, before := append(slices.Clip(tried), callees[0]), len(to)
	for _, call := range h[callees[0]] {
		if *left--; *left >= 0 && (!call.has("test") || s.has("test")) {
			to = h.appendCalls(to, asCalledBy(s, call), tried, left)
		}
	}
	if len(to) == before {
		return h.appendCalls(to, s, tried, left)
	}
	return to
}

// asCalledBy puts in one call's texts, routers and handler.
func asCalledBy(s, call sent) sent {
	fill := fillerOf(call, call.Name)
	props := graph.NewProps().Text("method", graph.FillSlots(s.Props.Text("method"), fill))
	for _, role := range []string{"router", "parent", "child"} {
		if i := slices.Index(call.Props.Texts("parameters"), s.Props.Text(role)); i >= 0 {
			props.Text(role, call.Props.Texts("routers")[i])
		}
	}
	if s.has("helped") && call.has("handler") {
		s.From, s.Line, s.file = call.From, call.Line, call.file
		props.Text("handler", call.Props.Text("handler")).Bool("elsewhere", call.has("elsewhere"))
	}
	s.Name, s.Props = graph.FillSlots(s.Name, fill), props.Text("within", joinPath(call.Props.Text("within"), s.Props.Text("within"))).Done()+s.Props
	return s
}
