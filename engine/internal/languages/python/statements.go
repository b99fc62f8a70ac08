package python

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func (w *walker) block(n node) {
	for child := range n.Children() {
		w.statement(child)
	}
}

func (w *walker) branch(kind extract.BranchKind, body node) {
	w.OpenBranch(kind)
	w.block(body)
	w.CloseBranch()
}

func (w *walker) statement(n node) {
	switch n.Kind() {
	case "comment", "pass_statement", "future_import_statement":
	case "function_definition":
		w.function(n, nil)
	case "class_definition":
		w.class(n, nil)
	case "decorated_definition":
		w.decorated(n)
	case "import_statement":
		w.importModules(n)
	case "import_from_statement":
		w.importFrom(n)
	case "type_alias_statement":
		w.typeStatement(n)
	case "return_statement":
		if value := n.Child(0); value.Exists() && w.scope.function {
			w.Return(w.value(value))
		}
	case "raise_statement":
		w.Use(facts.ThrowRef, w.value(n.Child(0)), n.Line())
		w.value(n.Field("cause"))
	case "assert_statement":
		w.operands(n)
		w.assume(n.Child(0), true)
	case "global_statement":
		w.declareOuter(n, global)
	case "nonlocal_statement":
		w.declareOuter(n, nonlocal)
	case "if_statement":
		w.conditional(n)
	case "for_statement", "while_statement":
		w.loop(n)
	case "try_statement":
		w.try(n)
	case "with_statement":
		w.with(n)
	case "match_statement":
		w.match(n)
	case "expression_statement", "block", "ERROR":
		w.block(n)
	default:
		w.value(n)
	}
}

func (w *walker) declareOuter(n node, kind nameKind) {
	for identifier := range n.Children() {
		if w.scope.function {
			w.scope.bind(identifier.Text(), name{kind: kind})
		}
	}
}

func (w *walker) conditional(n node) {
	condition := n.Field("condition")
	if text := condition.Text(); strings.Contains(text, "__name__") && strings.Contains(text, "__main__") {
		w.Mark(graph.EntryPoint)
	}
	w.value(condition)
	w.guarded(extract.Conditional, condition, true, func() { w.block(n.Field("consequence")) })
	for clause := range n.Fields("alternative") {
		if clause.Kind() == "else_clause" {
			w.guarded(extract.Unmeasured, condition, false, func() { w.block(clause.Field("body")) })
			continue
		}
		w.value(clause.Field("condition"))
		w.guarded(extract.Case, clause.Field("condition"), true, func() { w.block(clause.Field("consequence")) })
	}
	if leaves(n.Field("consequence")) {
		w.assume(condition, false)
	}
}

// leaves tells whether control never gets past the end of a block.
func leaves(block node) bool {
	for statement := range block.Children() {
		switch statement.Kind() {
		case "return_statement", "raise_statement", "continue_statement", "break_statement":
			return true
		}
	}
	return false
}

func (w *walker) loop(n node) {
	condition := n.Field("condition")
	w.value(condition)
	item := w.iterate(n)
	w.guarded(extract.Loop, condition, true, func() {
		w.assign(n.Field("left"), 0, item)
		w.block(n.Field("body"))
	})
	w.branch(extract.Unmeasured, n.Field("alternative").Field("body"))
}

// iterate walks the iterable of a for statement or clause, and returns its element.
func (w *walker) iterate(n node) expr {
	iterable := w.value(n.Field("right"))
	if n.Has("async") {
		return w.await(w.invoke(w.invoke(iterable, "__aiter__"), "__anext__"))
	}
	return w.element(iterable)
}

func (w *walker) try(n node) {
	w.block(n.Field("body"))
	for clause := range n.Children() {
		switch clause.Kind() {
		case "except_clause", "except_group_clause":
			w.OpenBranch(extract.Conditional)
			w.except(clause)
			w.CloseBranch()
		case "else_clause":
			w.block(clause.Field("body"))
		case "finally_clause":
			w.block(clause.Find("block"))
		}
	}
}

func (w *walker) except(clause node) {
	for part := range clause.Children() {
		if part.Kind() != "as_pattern" {
			w.statement(part)
			continue
		}
		w.value(part.Child(0))
		w.assign(part.Field("alias").Child(0), 0, w.Instance(w.classes(part.Child(0))))
	}
}

func (w *walker) with(n node) {
	enter := "__enter__"
	if n.Has("async") {
		enter = "__aenter__"
	}
	for item := range n.Find("with_clause").Children() {
		manager := unparenthesized(item.Field("value"))
		if manager.Kind() != "as_pattern" {
			w.value(manager)
			continue
		}
		w.assign(manager.Field("alias").Child(0), 0, w.await(w.invoke(w.value(manager.Child(0)), enter)))
	}
	w.block(n.Field("body"))
}

func (w *walker) match(n node) {
	subject, matched := n.Field("subject"), expr(0)
	for each := range n.Fields("subject") {
		matched = w.value(each)
	}
	for clause := range n.Field("body").Fields("alternative") {
		w.OpenBranch(extract.Case)
		narrowed := w.paths.Mark()
		for pattern := range clause.Children() {
			if pattern.Kind() != "case_pattern" {
				continue
			}
			if proven := w.pattern(pattern, matched); proven != matched {
				w.narrow(subject, proven)
			}
		}
		w.value(clause.Field("guard"))
		w.block(clause.Field("consequence"))
		w.paths.Restore(narrowed)
		w.CloseBranch()
	}
}

// pattern binds the names in a case pattern, and returns what the subject is once it has matched.
func (w *walker) pattern(n node, subject expr) expr {
	switch n.Kind() {
	case "case_pattern":
		return w.pattern(n.Child(0), subject)
	case "as_pattern":
		subject = w.pattern(n.Child(0), subject)
		w.assign(n.Child(1), 0, subject)
	case "identifier":
		w.assign(n, 0, subject)
	case "dotted_name":
		if !n.Has(".") {
			return w.pattern(n.Child(0), subject)
		}
		w.Use(facts.ReadRef, w.dotted(n.Text()), n.Line())
	case "union_pattern":
		var options []expr
		for option := range n.Children() {
			options = append(options, w.pattern(option, subject))
		}
		return w.Union(options...)
	case "class_pattern":
		return w.classPattern(n)
	default:
		for part := range n.Children() {
			w.pattern(part, 0)
		}
	}
	return subject
}

func (w *walker) classPattern(n node) expr {
	instance := w.Instance(w.Use(facts.TypeRef, w.dotted(n.Child(0).Text()), n.Line()))
	for part := range n.Children() {
		if keyword := part.Child(0); keyword.Kind() == "keyword_pattern" {
			w.pattern(keyword.Child(1), w.Member(instance, keyword.Child(0).Text()))
		} else if part.Kind() == "case_pattern" {
			w.pattern(part, 0)
		}
	}
	return instance
}
