package swift

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// In .name, the type comes from the place where the value is wanted. This file carries that to it.

// visitAs visits an expression, or a body that is only one, where a value like wanted is expected.
func (w *walker) visitAs(n node, wanted expr) expr {
	switch n.Kind() {
	case "function_body", "computed_property", "computed_getter", "statements":
		if n.Child(1).Exists() || n.Child(0).Kind() == "property_declaration" {
			break
		}
		return w.visitAs(n.Child(0), wanted)
	case "try_expression", "await_expression":
		return w.visitAs(treewalk.Last(n), wanted)
	case "switch_statement":
		w.switchStatement(n, wanted)
		return 0
	case "ternary_expression":
		w.visit(n.Field("condition"))
		w.OpenBranch(extract.Conditional)
		defer w.CloseBranch()
		return w.Union(w.visitAs(n.Field("if_true"), wanted), w.visitAs(n.Field("if_false"), wanted))
	case "array_literal":
		var items []expr
		for item := range n.Fields("element") {
			items = append(items, w.visitAs(item, w.Unwrap(wanted, "element")))
		}
		return w.List(w.Instance(w.Apply(w.builtin("Array"), w.TypeOf(w.Union(items...)))), items...)
	}
	if !strings.HasPrefix(n.Text(), ".") {
		return w.visit(n)
	}
	w.wanted = wanted
	defer func() { w.wanted = 0 }()
	return w.visit(n)
}

// needsExpected tells whether visitAs has a use for what is wanted of an argument.
func needsExpected(n node) bool {
	switch n.Kind() {
	case "array_literal":
		return needsExpected(n.Child(0))
	case "ternary_expression":
		return needsExpected(n.Field("if_true")) || needsExpected(n.Field("if_false"))
	}
	return strings.HasPrefix(n.Text(), ".")
}

// wantedType is for the .name that starts the expression being visited, and for no later one.
func (w *walker) wantedType() expr {
	typ := w.TypeOf(w.wanted)
	w.wanted = 0
	return typ
}

// result is a value of the type that the current function or property declares.
func (w *walker) result() expr { return w.Instance(w.Def(w.Current()).Type) }

func (w *walker) switchStatement(n node, wanted expr) {
	subject := w.visit(n.Field("expr"))
	for entry := range n.Children() {
		if entry.Kind() != "switch_entry" {
			continue
		}
		w.OpenBranch(extract.Case)
		w.OpenBlock()
		for part := range entry.Children() {
			if part.Kind() == "switch_pattern" {
				w.bind(part.Child(0), subject)
			} else {
				w.visitAs(part, wanted)
			}
		}
		w.Close()
		w.CloseBranch()
	}
}

// bind declares the names in a pattern that matches a value.
func (w *walker) bind(pattern node, value expr) {
	if name := cmp.Or(pattern.Field("bound_identifier"), onlyName(pattern)); name.Exists() {
		w.Declare(strings.Trim(name.Text(), "`"), 0, value)
	} else if cast := typeAfter(pattern, "as"); cast.Exists() {
		w.bind(pattern.Find("pattern"), w.Instance(w.typeOf(cast)))
	} else {
		w.bindParts(slices.Collect(pattern.Tokens()), value)
	}
}

// bindParts takes the tokens of a tuple's pattern, or of a case's such as .name(let a, let b).
func (w *walker) bindParts(parts []node, value expr) {
	var items []node
	var matched expr
	for i, part := range parts {
		if part.Kind() == "pattern" {
			items = append(items, part)
		} else if part.Kind() == "simple_identifier" && i > 0 && parts[i-1].Kind() == "." {
			matched = w.Read(w.Member(w.TypeOf(value), part.Text()), part)
		}
	}
	for position, item := range items {
		if matched == 0 {
			w.bind(item, w.Pick(value, position, ""))
		} else {
			w.bind(item, w.Argument(w.Result(matched, make([]facts.ExprID, len(items))...), position))
		}
	}
}

func onlyName(pattern node) node {
	if name := pattern.Child(0); name.Kind() == "simple_identifier" && name.Text() == pattern.Text() {
		return name
	}
	return node{}
}
