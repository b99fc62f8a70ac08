package embedded

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// joinOptions gives "this", in each part of a component that is written with Vue's options, the methods and computed
// properties of the component and its mixins. It returns those objects, which the template sees too.
func joinOptions(b *extract.Builder) (lent []facts.ExprID) {
	options := literalIn(b, b.Exported("default"))
	if b.Expr(options).Kind != facts.List {
		return nil
	}
	parts := []facts.DefID{typeOfObject(b, options)}
	for _, entry := range b.Args(options) {
		name, value := b.Expr(entry).Text, b.Expr(entry).X
		switch name {
		case "computed":
			markGetters(b, value)
			fallthrough
		case "methods":
			lent = append(lent, value)
			fallthrough
		case "watch":
			parts = append(parts, typeOfObject(b, value))
		case "mixins":
			for _, mixin := range b.Args(value) {
				lent = append(lent, b.Member(mixin, "methods"), b.Member(mixin, "computed"))
			}
		}
	}
	for _, part := range parts {
		for _, object := range lent {
			if part != 0 && part != typeOfObject(b, object) {
				b.Base(part, b.TypeOf(object))
			}
		}
	}
	return lent
}

// literalIn looks through the variable that holds a default export, and through a call such as defineComponent.
func literalIn(b *extract.Builder, value facts.ExprID) facts.ExprID {
	if e := b.Expr(value); e.Kind == facts.DefRef {
		value = b.Def(facts.DefID(e.N)).Value
	}
	if arguments := b.Args(value); b.Expr(value).Kind == facts.Call && len(arguments) > 0 {
		return arguments[0]
	}
	return value
}

// typeOfObject is the anonymous type of an object literal; 0 for any other value.
func typeOfObject(b *extract.Builder, value facts.ExprID) facts.DefID {
	if typ := b.Expr(b.Expr(b.Expr(value).X).X); b.Expr(value).Kind == facts.List && typ.Kind == facts.DefRef {
		return facts.DefID(typ.N)
	}
	return 0
}

func markGetters(b *extract.Builder, computed facts.ExprID) {
	for _, entry := range b.Args(computed) {
		if value := b.Expr(b.Expr(entry).X); b.Expr(entry).Kind == facts.Named && value.Kind == facts.DefRef {
			b.Def(facts.DefID(value.N)).Traits |= facts.Getter
		}
	}
}
