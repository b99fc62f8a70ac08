package typescript

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"

// maxConditionDepth keeps a long chain of && linear, as each link assumes those before it.
const maxConditionDepth = 8

// guarded walks code that runs only when a condition has the given outcome.
func (w *walker) guarded(kind extract.BranchKind, condition node, outcome bool, walk func()) {
	w.OpenBranch(kind)
	narrowed := w.paths.Mark()
	w.assume(condition, outcome, maxConditionDepth)
	walk()
	w.paths.Restore(narrowed)
	w.CloseBranch()
}

// assume narrows what a condition proves, until the current branch ends.
func (w *walker) assume(condition node, outcome bool, depth int) {
	condition = bare(condition)
	switch operator := condition.Field("operator").Kind(); {
	case depth == 0:
	case operator == "!":
		w.assume(condition.Field("argument"), !outcome, depth-1)
	case operator == "&&" && outcome, operator == "||" && !outcome:
		w.assume(condition.Field("left"), outcome, depth-1)
		w.assume(condition.Field("right"), outcome, depth-1)
	case operator == "instanceof" && outcome:
		w.narrow(condition.Field("left"), w.Instance(w.reference(condition.Field("right"))), "")
	case condition.Kind() == "call_expression" && outcome:
		w.assumeGuard(condition)
	}
}

// assumeGuard narrows a call's first argument, should the callee turn out to be declared as "x is T".
func (w *walker) assumeGuard(call node) {
	subject := call.Field("arguments").Child(0)
	if guard := w.reference(call.Field("function")); guard != 0 && subject.Exists() {
		w.narrow(subject, w.Result(guard, w.reference(subject)), provenMember)
	}
}

func (w *walker) narrow(subject node, proof expr, member string) {
	subject = bare(subject)
	before := w.reference(subject)
	switch {
	case before == 0 || proof == 0:
	case subject.Kind() == "identifier":
		w.Narrow(subject.Text(), w.Narrowed(before, proof, member))
	default:
		w.paths.Narrow(subject.Text(), w.Narrowed(before, proof, member))
	}
}

// reference evaluates a name or a path again, without recording a use. It is 0 for anything else.
func (w *walker) reference(n node) expr {
	if proven := w.paths.Find(n.Text()); proven != 0 {
		return proven
	}
	switch n.Kind() {
	case "identifier":
		return w.name(n.Text())
	case "this":
		return w.receiver.this
	case "subscript_expression":
		return w.member(w.reference(n.Field("object")), indexMember)
	case "non_null_expression":
		return w.reference(n.Child(0))
	case "member_expression":
		return w.member(w.reference(n.Field("object")), n.Field("property").Text())
	}
	return 0
}
