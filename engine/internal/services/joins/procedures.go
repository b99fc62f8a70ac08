package joins

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var callOfProtocol = map[string]graph.EdgeType{"grpc": graph.GRPCCalls, "graphql": graph.GraphQLCalls, "trpc": graph.TRPCCalls}

// ProcedureKey is equal for the spellings that generated code gives one procedure in different languages.
func ProcedureKey(protocol, name string) string {
	return protocol + " " + strings.ToLower(strings.ReplaceAll(name, "_", ""))
}

// procedures makes a Route of each remote procedure, and joins its schema, its servers and its clients.
var procedures = Pass{Name: "procedures", NeedsSignal: needs(graph.ProcedureSignal), Run: func(in Input, unit *graph.Unit) {
	shared, known, described := newSharedNodes(unit), map[string]graph.ID{}, map[string]bool{}
	for _, s := range inOrderOfRole(signalsOf(in, graph.ProcedureSignal)) {
		protocol, role := s.Props.Text("protocol"), s.Props.Text("role")
		service, method, _ := strings.Cut(s.Name, "/")
		key, serviceKey := ProcedureKey(protocol, s.Name), ProcedureKey(protocol, service)
		described[serviceKey] = described[serviceKey] || role == graph.Declares
		route, exists := known[key]
		if !exists {
			// A helper of the server's, or a method of the client's own, is no procedure. Only gRPC has all of a schema in one place.
			if role != graph.Declares && (described[serviceKey] && protocol == "grpc" || s.has("tentative")) {
				continue
			}
			props, at := graph.NewProps().Text("method", strings.ToUpper(protocol)).Text("path", s.Name).Text("source", protocol), s
			if role == graph.Uses {
				at = unserved(s, props)
			}
			route = shared.node(graph.Route, s.Name, "__"+protocol+"__"+s.Name, at, props.Done())
			known[key] = route
		}
		switch role {
		case graph.Declares:
			shared.link(s, route, graph.Defines, "")
		case graph.Serves:
			shared.link(s, route, graph.Handles, graph.NewProps().Text("handler", s.Props.Text("handler")).Done())
		default:
			shared.link(s, route, callOfProtocol[protocol], callProps(protocol, s.Name, service, method))
		}
	}
}}

func callProps(protocol, name, service, method string) graph.Props {
	props := graph.NewProps().Text("callee", name).Float("confidence", 0.9)
	switch protocol {
	case "grpc":
		props.Text("service", service).Text("method", method)
	case "graphql":
		props.Text("operation", name)
	default:
		props.Text("procedure", name)
	}
	return props.Done()
}

// unserved marks a route that is called here but served elsewhere, and so has no place in the repository.
func unserved(call sent, props *graph.PropsWriter) sent {
	props.Bool("external", true)
	return sent{Signal: graph.Signal{Props: call.Props}}
}
