package extract

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"

// attribute is one assignment to a member of the receiver.
type attribute struct {
	owner facts.DefID
	Definition
}

// AssignAttribute is for self.x = value, in a language whose fields need no declaration. The first such assignment
// defines the field, unless the type has a member of that name anywhere in the file; the rest add possible values.
// An inherited member of the name stands in for a first value that is not known.
func (b *Builder) AssignAttribute(owner facts.DefID, d Definition) {
	d.StartLine, d.EndLine = d.StartLine+b.lineOffset, d.EndLine+b.lineOffset
	b.attributes = append(b.attributes, attribute{owner, d})
}

func (b *Builder) finishAttributes() {
	if len(b.attributes) == 0 {
		return
	}
	type member struct {
		scope facts.ScopeID
		name  string
	}
	// room counts how many more values a member takes: none when it is a method or has a declared type.
	room := map[member]int{}
	roomFor := func(d *facts.Def) int {
		if d.Type != 0 || d.Label.IsCallable() || d.Label.IsType() {
			return 0
		}
		return maxAlternatives + 1
	}
	for _, binding := range b.file.Bindings {
		if binding.Def != 0 && b.file.Scopes[binding.Scope].Kind == facts.TypeScope {
			room[member{binding.Scope, binding.Name}] = roomFor(b.Def(binding.Def))
		}
	}
	b.lineOffset = 0
	for _, a := range b.attributes {
		key := member{b.Def(a.owner).Members, a.Name}
		if left, defined := room[key]; !defined {
			if len(b.drafts[a.owner].bases) > 0 {
				a.Value = b.FirstKnown(a.Value, b.Member(b.expr(facts.Expr{Kind: facts.Super, N: int32(a.owner)}), a.Name))
			}
			room[key] = roomFor(b.Def(b.DefineMember(a.owner, a.Definition)))
		} else if left > 0 {
			room[key]--
			if left == 1 {
				a.Type, a.Value = 0, 0 // this one stands for all the rest, which are not known
			}
			b.AssignMember(a.owner, a.Name, a.Type, a.Value)
		}
	}
}
