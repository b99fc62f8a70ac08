package dart

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func (w *walker) visit(n node) expr {
	switch n.Kind() {
	case "", "label", "annotation", "break_statement", "continue_statement":
	case "block":
		w.OpenBlock()
		w.statements(n)
		w.Close()
	case "initialized_variable_definition":
		w.locals(n)
	case "pattern_variable_declaration":
		value, _ := w.chain(following(n.Find("=")))
		w.pattern(n.Find("=").Previous(), value, true)
	case "lambda_expression":
		w.function(head{}, n.Find("function_signature"))
	case "if_statement", "if_element":
		return w.conditional(n)
	case "for_statement", "for_element":
		return w.loop(n)
	case "while_statement", "do_statement":
		w.OpenBranch(extract.Loop)
		w.statements(n)
		w.CloseBranch()
	case "try_statement":
		w.try(n)
	case "switch_statement", "switch_expression":
		return w.cases(n)
	case "return_statement":
		value, _ := w.chain(n.Child(0))
		w.ExpectResult(value)
	default:
		return w.expression(n)
	}
	return 0
}

// statements reads all of a node's children, and returns the value of each expression among them.
func (w *walker) statements(n node) []expr {
	for first := range n.Tokens() {
		return w.sequence(first)
	}
	return nil
}

// sequence reads a node and all its later siblings.
func (w *walker) sequence(n node) (values []expr) {
	for n.Exists() {
		var value expr
		switch {
		case !n.Named() || n.IsComment() || strings.HasSuffix(n.Kind(), "_operator") || n.Kind() == "label":
			n = n.Next()
		case startsType(n):
			_, n = w.typeAt(n)
		default:
			value, n = w.chain(n)
			values = append(values, value)
		}
	}
	return values
}

func (w *walker) locals(n node) {
	typ, _ := w.typeIn(n)
	declare := func(variable node) {
		value := w.valueAs(following(variable.Find("=")), typ)
		w.Declare(variable.Find("identifier").Text(), typ, value)
	}
	declare(n)
	for further := range n.Children() {
		if further.Kind() == "initialized_identifier" {
			declare(further)
		}
	}
}

// conditional reads "if (test) a else b" and "if (value case pattern) a else b".
func (w *walker) conditional(n node) expr {
	test := following(n.Find("("))
	w.OpenBlock()
	value, next := w.chain(test)
	w.OpenBranch(extract.Conditional)
	if next.Kind() == "case" {
		w.guardedPattern(following(next), value)
	}
	w.assume(test, true)
	consequence := following(n.Find(")"))
	first, _ := w.chain(consequence)
	w.CloseBranch()
	w.Close()
	w.OpenBranch(extract.Unmeasured)
	w.assume(test, false)
	second, _ := w.chain(following(n.Find("else")))
	w.CloseBranch()
	if leaves(consequence) {
		w.assume(test, false)
	}
	return w.Union(first, second)
}

func leaves(statement node) bool {
	if statement.Kind() == "block" {
		for child := range statement.Children() {
			statement = child
		}
	}
	kind := statement.Kind()
	return kind == "return_statement" || kind == "continue_statement" || kind == "break_statement" || statement.Child(0).Kind() == "throw_expression"
}

// assume narrows the variables whose types a test proves, when it comes out as holds.
func (w *walker) assume(test node, holds bool) {
	switch test.Kind() {
	case "logical_and_expression", "logical_or_expression":
		for operand := range test.Children() {
			if holds == (test.Kind() == "logical_and_expression") {
				w.assume(operand, holds)
			}
		}
	case "type_test_expression":
		variable, check := test.Child(0), test.Child(1)
		if variable.Kind() == "identifier" && check.Kind() == "type_test" && check.Child(0).Has("!") != holds && w.InLocalScope() {
			name := strings.Clone(variable.Text())
			typ, _ := w.typeIn(check)
			w.Narrow(name, w.Narrowed(w.Name(name), w.Instance(typ), ""))
		}
	}
}

func (w *walker) loop(n node) expr {
	parts := n.Find("for_loop_parts")
	w.OpenBlock()
	defer w.Close()
	if in := parts.Find("in"); in.Exists() {
		items, _ := w.chain(following(in))
		if target := in.Previous(); target.Kind() == "identifier" {
			typ, _ := w.typeIn(parts)
			w.Declare(target.Text(), typ, w.element(items))
		} else {
			w.pattern(target, w.element(items), true)
		}
	} else {
		w.statements(parts)
	}
	w.OpenBranch(extract.Loop)
	defer w.CloseBranch()
	return w.Union(w.sequence(parts.Next())...)
}

func (w *walker) try(n node) {
	var caught expr
	var names node
	for part := n.Child(0); part.Exists(); {
		switch {
		case startsType(part):
			caught, part = w.typeAt(part)
			continue
		case part.Kind() == "catch_clause":
			names = part.Find("catch_parameters")
		case part.Kind() == "block" && part != n.Child(0):
			w.OpenBranch(extract.Conditional)
			w.OpenBlock()
			for name := range names.Children() {
				w.Declare(name.Text(), caught, 0)
				caught = 0
			}
			w.statements(part)
			w.Close()
			w.CloseBranch()
			caught, names = 0, node{}
		case part.Named():
			w.visit(part)
		}
		part = following(part)
	}
}

func (w *walker) cases(n node) expr {
	subject := w.visit(n.Field("condition"))
	var results []expr
	for arm := range cmp.Or(n.Find("switch_block"), n).Children() {
		if !strings.HasPrefix(arm.Kind(), "switch_") {
			continue
		}
		w.OpenBranch(extract.Case)
		w.OpenBlock()
		rest := arm.Find(":")
		if arm.Kind() != "switch_statement_default" {
			first := cmp.Or(following(arm.Find("case_builtin")), arm.Child(0))
			rest = w.guardedPattern(first, subject)
			w.promote(n.Field("condition"), first)
		}
		results = append(results, w.sequence(rest)...)
		w.Close()
		w.CloseBranch()
	}
	return w.Union(results...)
}

// promote gives the variable that is switched on the class that a case asks for.
func (w *walker) promote(subject, pattern node) {
	variable := subject.Child(0)
	if variable.Kind() == "identifier" && following(variable).Kind() == ")" && firstType(pattern).Exists() && following(pattern).Kind() != "logical_or_operator" {
		typ, _ := w.typeIn(pattern)
		w.Narrow(strings.Clone(variable.Text()), w.Instance(typ))
	}
}

// guardedPattern reads patterns and their "when" clause, and returns the token that ends them.
func (w *walker) guardedPattern(n node, value expr) node {
	for n.Exists() && n.Kind() != ":" && n.Kind() != "=>" && n.Kind() != ")" {
		if strings.HasSuffix(n.Kind(), "_pattern") {
			w.pattern(n, value, false)
			n = following(n)
		} else if n.Named() {
			_, n = w.chain(n)
		} else {
			n = following(n)
		}
	}
	return n
}

// pattern declares the variables in a pattern. In a declaration a bare name is one, and elsewhere a constant.
func (w *walker) pattern(n node, value expr, declares bool) {
	switch n.Kind() {
	case "variable_pattern":
		typ, _ := w.typeIn(n)
		w.Declare(n.Find("identifier").Text(), typ, value)
	case "constant_pattern":
		if name := n.Child(0); declares && name.Kind() == "identifier" {
			w.Declare(name.Text(), 0, value)
		} else if n.Text() != "" && n.Text() != "_" {
			w.statements(n)
		}
	case "object_pattern":
		typ, _ := w.typeIn(n)
		w.fields(n, w.Narrowed(value, w.Instance(typ), ""), declares)
	case "record_pattern":
		w.fields(n, value, declares)
	case "list_pattern":
		value = w.element(value)
		fallthrough
	default:
		for inner := range n.Children() {
			if strings.HasSuffix(inner.Kind(), "_pattern") && n.Kind() == "map_pattern" {
				w.pattern(inner, 0, declares)
			} else if strings.HasSuffix(inner.Kind(), "_pattern") {
				w.pattern(inner, value, declares)
			}
		}
	}
}

// fields reads "name: pattern", ":var name" and patterns by position.
func (w *walker) fields(n node, whole expr, declares bool) {
	position := 0
	for field := range n.Children() {
		if !strings.HasSuffix(field.Kind(), "_pattern") {
			continue
		}
		part := w.Pick(whole, position, "")
		if colon := field.Previous(); colon.Kind() != ":" {
			position++
		} else if label := colon.Previous(); label.Kind() == "identifier" {
			part = w.Use(facts.ReadRef, w.member(whole, label.Text()), label.Line())
		} else {
			part = w.Use(facts.ReadRef, w.member(whole, cmp.Or(field.Find("identifier"), field.Child(0).Find("identifier")).Text()), field.Line())
		}
		w.pattern(field, part, declares)
	}
}
