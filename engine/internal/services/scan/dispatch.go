package scan

import (
	"iter"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// Handles says that a definition runs for whatever is dispatched under a key.
func (s *Scan) Handles(handler facts.Symbol, key, via string) {
	s.Send(handler, 0, &signals.Dispatch{Key: key, Role: signals.Serves, Via: via})
}

// HandlesLater is Handles for work that waits in a queue.
func (s *Scan) HandlesLater(handler facts.Symbol, key, via string) {
	s.Send(handler, 0, &signals.Dispatch{Key: key, Role: signals.Serves, Via: via, Later: true})
}

// Dispatches says that the enclosing definition hands work to those who handle a key.
func (c Call) Dispatches(key string) {
	c.Send(c.From, c.Line, &signals.Dispatch{Key: key, Role: signals.Uses})
}

// TypeKey is the key of the messages of one type on a kind of bus.
func TypeKey(bus string, message facts.Symbol) string { return bus + " " + Key(message) }

// DispatchesType hands a message to the handlers of its type, and of the types that it inherits from.
func (c Call) DispatchesType(bus string, message Node) {
	if class, ok := message.Class(); ok {
		c.DispatchesClass(bus, class)
	}
}

// DispatchesClass is DispatchesType for a message whose class is known.
func (c Call) DispatchesClass(bus string, class facts.Symbol) {
	ancestors, _ := c.Ancestors(class)
	for _, ancestor := range ancestors {
		c.Dispatches(TypeKey(bus, ancestor))
	}
}

// ParameterType is the declared type of one of a function's parameters.
func (s *Scan) ParameterType(fn facts.Symbol, position int) Node {
	if params := fn.File.ParamsOf(fn.Get()); position < len(params) {
		return s.At(fn.File, params[position].Type)
	}
	return s.At(s.File, 0)
}

// FirstMethod finds the first of some names that a type has a method of.
func (s *Scan) FirstMethod(class facts.Symbol, names ...string) (facts.Symbol, bool) {
	for _, name := range names {
		if method, ok := s.Method(class, name); ok && method.Get().Label.IsCallable() {
			return method, true
		}
	}
	return facts.Symbol{}, false
}

// Reaches adds an edge that a library makes, from the enclosing definition to a known one.
func (c Call) Reaches(target facts.Symbol, kind graph.EdgeType, via string) {
	key := reached{c.From.Get().ID, target.Get().ID, kind}
	if c.reached == nil {
		c.reached = map[reached]int{}
		for _, e := range c.Unit.Edges {
			c.reached[reached{e.From, e.To, e.Type}] = -1
		}
	}
	at, known := c.reached[key]
	if !known {
		c.reached[key] = len(c.Unit.Edges)
		props := graph.NewProps().Text("callee", target.Get().Name).Text("via", via).Done()
		c.Unit.Edges = append(c.Unit.Edges, graph.Edge{From: key.from, To: key.to, Type: kind, Evidence: graph.ByType, Line: c.Line, Props: props})
	} else if at >= 0 {
		c.furtherLines = append(c.furtherLines, [2]int{at, c.Line})
	}
}

type reached struct {
	from, to graph.ID
	kind     graph.EdgeType
}

// finishReached gives the edges that rules have added the lines of all their sites.
func (s *Scan) finishReached() {
	lines := map[int][]int{}
	for _, site := range s.furtherLines {
		lines[site[0]] = append(lines[site[0]], site[1])
	}
	for at, further := range lines {
		edge := &s.Unit.Edges[at]
		all := slices.Compact(slices.Sorted(slices.Values(append(further, edge.Line))))
		edge.Line = all[0]
		edge.Props += graph.NewProps().Ints("lines", all).Done()
	}
}

// Uses yields the file's references of one kind.
func (s *Scan) Uses(kind facts.RefKind) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		for i, ref := range s.File.Refs {
			if ref.Kind == kind && !yield(Call{Node: s.At(s.File, ref.Expr), Name: s.File.BaseName(ref.Expr), From: s.Own(ref.From), Line: int(ref.Line), ref: i}) {
				return
			}
		}
	}
}

// In stands in for a call where a rule is about one of the file's definitions.
func (s *Scan) In(own facts.Symbol) Call {
	return Call{Node: s.At(s.File, 0), From: own, Line: s.LineOf(own)}
}

// CallOf is the reference of one of the file's calls.
func (s *Scan) CallOf(call Node) Call { return s.CallAt(s.Nest().refs[call.Site.ID]) }

// Next yields some of the references of any kind that come after this one.
func (c Call) Next(count int) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		for i := c.ref + 1; i < min(len(c.File.Refs), c.ref+count) && yield(c.CallAt(i)); i++ {
		}
	}
}
