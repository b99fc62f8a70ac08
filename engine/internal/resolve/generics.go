package resolve

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func (e evaluator) IsType(s facts.Site) bool {
	return slices.ContainsFunc(e.whole(e.value(s)).alternatives(), func(v *value) bool { return v.static })
}

func (e evaluator) TypeArgument(s facts.Site) (facts.Symbol, bool) {
	return e.innermostArgument(e.whole(e.value(s)))
}

func (e evaluator) innermostArgument(generic *value) (facts.Symbol, bool) {
	for _, v := range generic.alternatives() {
		for _, given := range e.concrete(v).env {
			for _, argument := range given.value.alternatives() {
				if t := e.concrete(argument); t.kind == typed && t.sym.hasNode() {
					return t.sym.exported(), true
				}
				if argument.kind != typed {
					continue
				}
				if t, ok := e.innermostArgument(argument); ok {
					return t, true
				}
			}
		}
	}
	return facts.Symbol{}, false
}

func (e evaluator) Fields(t facts.Symbol) (fields []facts.Symbol) {
	for _, name := range e.memberNames(inside(t)) {
		for _, b := range e.memberBindings(inside(t), name, facts.ValueMeaning) {
			if b.def().Label == graph.Field && b.symbol().hasNode() {
				fields = append(fields, b.symbol().exported())
			}
		}
	}
	return fields
}
