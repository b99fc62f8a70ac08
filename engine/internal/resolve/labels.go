package resolve

import (
	"cmp"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// addLabel resolves the name of an argument: it is a parameter's, or that of a field which the call sets.
func (s *siteWriter) addLabel(label, call site) {
	if call.id == 0 {
		s.add(graph.UnknownReceiver, 0)
		return
	}
	name := label.expr().Text
	for _, callee := range s.callee(call).alternatives() {
		switch fields, isParameter := s.labelled(callee, name); {
		case fields != nil:
			s.addTargets(graph.Bound, fields)
		case isParameter && s.copiedBy(callee, call, name) != nil:
			s.addTargets(graph.Bound, s.copiedBy(callee, call, name))
		case isParameter:
			s.add(graph.Local, 0)
		case (callee.kind == external || callee.kind == module) && !callee.opaque && callee.doubt == 0 && !s.ownRules.Typing.IsOpen():
			s.add(graph.Outside, 0)
		default:
			s.add(graph.UnknownReceiver, 0)
		}
	}
}

// copiedBy finds the field that a label sets in a method which the language makes, as in a data class's copy(name = x).
func (r *resolver) copiedBy(callee *value, call site, label string) []symbol {
	isMade := func(fn *value) bool { return fn.sym.def().Traits.Has(facts.Hidden) }
	if !slices.ContainsFunc(r.signatures(callee), isMade) {
		return nil
	}
	return r.namedBy(orUnknown(r.declared(r.eval(call), label, facts.ValueMeaning)))
}

// labelled finds the fields that an argument's label sets, or else tells whether it names a parameter.
func (r *resolver) labelled(callee *value, label string) (fields []symbol, isParameter bool) {
	candidates := r.signatures(callee)
	if constructs(callee) {
		candidates = r.constructors(callee)
		made := instanceOf(callee)
		fields = r.namedBy(cmp.Or(r.declared(made, label, facts.ValueMeaning), r.declared(made, label, facts.AnyMeaning), unknownValue))
	}
	isParameter = slices.ContainsFunc(candidates, func(fn *value) bool {
		return slices.ContainsFunc(fn.params(), func(p facts.Param) bool { return p.Name == label && !p.Variadic })
	})
	if isParameter && fields != nil && !fields[0].def().Traits.Has(facts.FromParameter) {
		fields = nil
	}
	return fields, isParameter
}

// addLabels links a construction to the fields that it sets by name.
func (w *unitWriter) addLabels(ref *facts.Ref, call site, callee *value) {
	for _, arg := range call.args() {
		if label := call.at(arg).expr(); label.Kind == facts.Named && constructs(callee) {
			fields, _ := w.labelled(callee, label.Text)
			for _, field := range fields {
				w.linkRef(ref, field, graph.Writes, graph.ByType)
			}
		}
	}
}
