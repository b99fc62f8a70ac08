package query

import (
	"slices"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Binding is an argument as it is written at a call, with the parameter that receives it, if that is known.
type Binding struct{ Parameter, Argument string }

func (b Binding) String() string {
	if b.Parameter == "" {
		return b.Argument
	}
	return b.Parameter + "=" + b.Argument
}

// Bindings pairs the arguments of a call's first site with the parameters of callee,
// which is the call's target or an implementation of it.
func Bindings(g *snapshot.Graph, call snapshot.Edge, callee snapshot.NodeID) (bindings []Binding) {
	params := g.Props(callee).Texts("param_names")
	if len(params) > 0 && g.Label(callee) == graph.Method && slices.Contains([]string{"self", "cls", "this", "$self", "$class"}, params[0]) {
		params = params[1:]
	}
	for i, argument := range call.Props.Texts("args") {
		switch name, value, named := strings.Cut(argument, "="); {
		case named && name == rootName(name):
			bindings = append(bindings, Binding{name, value})
		case len(params) > 0:
			// Arguments beyond the last parameter can only be going into it.
			bindings = append(bindings, Binding{params[min(i, len(params)-1)], argument})
		default:
			bindings = append(bindings, Binding{Argument: argument})
		}
	}
	return bindings
}

// rootName is the variable that a rendered argument starts from: "user" for user.profile.id().
func rootName(argument string) string {
	end := strings.IndexFunc(argument, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if end < 0 {
		return argument
	}
	return argument[:end]
}

// Callee is the end of the step's link that is called.
func (s Step) Callee(inbound bool) snapshot.NodeID {
	if inbound {
		return s.Parent
	}
	return s.Node
}

// carry records which of a step's names hold the value that from carries, and tells whether the link passes it at all.
func (w *traversal) carry(from, step *Step) bool {
	for _, b := range Bindings(w.Graph, step.Edge, step.Callee(w.Inbound)) {
		near, far := rootName(b.Argument), b.Parameter
		if w.Inbound {
			near, far = far, near
		}
		if near != "" && slices.Contains(from.carried, near) {
			step.carried = append(step.carried, far)
		}
	}
	return step.carried != nil
}

// DataFlows returns a DATA_FLOWS edge beside each call whose arguments reach named parameters.
func DataFlows(g *snapshot.Graph) (edges []graph.Edge) {
	props := graph.NewProps()
	for call := range g.Edges(snapshot.Types(graph.Calls)) {
		var arguments, params []string
		for _, b := range Bindings(g, call, call.To) {
			if b.Parameter != "" {
				arguments, params = append(arguments, b.Argument), append(params, b.Parameter)
			}
		}
		if params != nil {
			edges = append(edges, graph.Edge{
				From: g.ID(call.From), To: g.ID(call.To), Type: graph.DataFlows, Evidence: call.Evidence, Line: call.Line,
				Props: props.Texts("args", arguments).Texts("params", params).Done(),
			})
		}
	}
	return edges
}
