package java

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func (w *walker) expression(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier", "field_access":
		return w.Read(w.place(n), n)
	case "this":
		return w.Self("this")
	case "super":
		return w.Super()
	case "method_invocation":
		return w.invocation(n)
	case "object_creation_expression":
		return w.creation(n)
	case "array_creation_expression":
		return w.arrayCreation(n)
	case "array_initializer", "element_value_array_initializer":
		return w.List(0, w.Values(n)...)
	case "array_access":
		array := w.Visit(n.Field("array"))
		w.Visit(n.Field("index"))
		return w.Member(array, "$element")
	case "lambda_expression":
		return w.lambda(n)
	case "method_reference":
		return w.methodReference(n)
	case "assignment_expression":
		return w.assignment(n)
	case "update_expression":
		return w.Read(w.Use(facts.WriteRef, w.place(n.Child(0)), n.Line()), n)
	case "binary_expression":
		return w.binary(n)
	case "ternary_expression":
		w.Visit(n.Field("condition"))
		return w.Union(w.Branch(extract.Conditional, n.Field("consequence")), w.Branch(extract.Unmeasured, n.Field("alternative")))
	case "cast_expression":
		return w.cast(n)
	case "instanceof_expression":
		return w.instanceOf(n)
	case "type_pattern", "record_pattern":
		w.pattern(n, 0)
		return 0
	case "switch_expression":
		return w.switchExpression(n)
	case "class_literal":
		return w.Literal(w.Apply(w.builtin("Class"), w.typ(n.Child(0))), n.Text())
	case "element_value_pair":
		return w.Named(n.Field("key").Text(), w.Visit(n.Field("value")))
	case "annotation", "marker_annotation":
		w.typ(n.Field("name"))
		return w.annotation(n)
	case "type_identifier", "scoped_type_identifier", "generic_type", "array_type":
		return w.typ(n)
	}
	return w.literal(n)
}

func (w *walker) literal(n syntax.Node) facts.ExprID {
	text := n.Text()
	switch n.Kind() {
	case "string_literal":
		return w.Template(w.builtin("String"), n, func(kind string) bool { return kind != "string_interpolation" })
	case "null_literal":
		return w.Nothing()
	case "true", "false":
		return w.Literal(w.primitive("boolean"), text)
	case "character_literal":
		return w.Literal(w.primitive("char"), text)
	case "decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal":
		if strings.ContainsAny(text, "lL") {
			return w.Literal(w.primitive("long"), text)
		}
		return w.Literal(w.primitive("int"), text)
	case "decimal_floating_point_literal", "hex_floating_point_literal":
		if strings.HasSuffix(strings.ToLower(text), "f") {
			return w.Literal(w.primitive("float"), text)
		}
		return w.Literal(w.primitive("double"), text)
	}
	return w.VisitChildren(n)
}

// valueAs visits a value that a declared type receives.
func (w *walker) valueAs(n syntax.Node, typ facts.ExprID) facts.ExprID {
	value := w.Visit(n)
	w.Expect(value, w.Instance(typ))
	return value
}

// place is a variable, a field, or a type or package before a dot, with no use of it recorded.
func (w *walker) place(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier":
		return w.NameOf(facts.ValueMeaning, n.Text())
	case "field_access":
		if n.Field("field").Kind() == "this" {
			return w.Instance(w.place(n.Field("object")))
		}
		return w.MemberOf(facts.ValueMeaning, w.receiver(n), n.Field("field").Text())
	}
	return w.Visit(n)
}

// receiver is what stands before the dot. Named.super is the interface Named, or the bases of the outer class Named.
func (w *walker) receiver(n syntax.Node) facts.ExprID {
	object := n.Field("object")
	if object.Kind() == "super" || !n.Has("super") {
		return w.Visit(object)
	}
	for outer := w.Current(); outer != 0; outer = w.Def(outer).Parent {
		if w.Def(outer).Label.IsType() && w.Def(outer).Name == object.Text() {
			return w.SuperOf(outer)
		}
	}
	return w.Instance(w.Visit(object))
}

func (w *walker) invocation(n syntax.Node) facts.ExprID {
	name := n.Field("name")
	var callee facts.ExprID
	if n.Field("object").Exists() {
		callee = w.MemberOf(facts.CallableMeaning, w.receiver(n), name.Text())
	} else {
		callee = w.NameOf(facts.CallableMeaning, name.Text())
	}
	return w.Call(w.withTypeArguments(callee, n.Field("type_arguments")), w.Values(n.Field("arguments")), name.Line())
}

func (w *walker) creation(n syntax.Node) facts.ExprID {
	named := n.Field("type")
	typ := w.typeName(named)
	if outer := n.Child(0); outer.Start() < n.Find("new").Start() {
		typ = w.MemberOf(facts.TypeMeaning, w.Visit(outer), w.Expr(typ).Text)
	}
	typ = w.withTypeArguments(typ, named.Find("type_arguments"))
	value := w.New(typ, w.Values(n.Field("arguments")), named.Line())
	if body := n.Find("class_body"); body.Exists() {
		return w.anonymousClass(typ, body)
	}
	return value
}

func (w *walker) arrayCreation(n syntax.Node) facts.ExprID {
	typ := w.typ(n.Field("type"))
	for dimensions := range n.Fields("dimensions") {
		if dimensions.Kind() == "dimensions_expr" {
			w.VisitChildren(dimensions)
			typ = w.arrayOf(typ)
		} else {
			typ = w.withDimensions(typ, dimensions)
		}
	}
	return w.List(w.Instance(typ), w.Values(n.Field("value"))...)
}

func (w *walker) lambda(n syntax.Node) facts.ExprID {
	id := w.Open(extract.Definition{Label: graph.Function, StartLine: n.Line(), EndLine: n.EndLine()})
	if parameters := n.Field("parameters"); parameters.Kind() == "identifier" {
		w.Param(extract.Parameter{Name: parameters.Text()})
	} else {
		w.parameters(parameters)
	}
	if body := n.Field("body"); body.Kind() == "block" {
		w.VisitChildren(body)
	} else {
		w.Return(w.Visit(body))
	}
	w.Close()
	return w.Ref(id)
}

func (w *walker) methodReference(n syntax.Node) facts.ExprID {
	owner := w.Visit(n.Child(0))
	if !n.Has("new") {
		return w.Read(w.MemberOf(facts.CallableMeaning, owner, treewalk.Last(n).Text()), treewalk.Last(n))
	}
	w.Read(w.MemberOf(facts.CallableMeaning, owner, w.Expr(owner).Text), n)
	id := w.Open(extract.Definition{Label: graph.Function, Type: owner})
	w.Param(extract.Parameter{Variadic: true})
	w.Close()
	return w.Ref(id)
}

func (w *walker) assignment(n syntax.Node) facts.ExprID {
	target := w.Use(facts.WriteRef, w.place(n.Field("left")), n.Line())
	if n.Field("operator").Text() != "=" {
		w.Read(target, n)
	}
	value := w.Visit(n.Field("right"))
	w.Expect(value, target)
	w.NoteDestination(target, value, n.Line())
	return target
}

func (w *walker) binary(n syntax.Node) facts.ExprID {
	left, right := w.Visit(n.Field("left")), w.Visit(n.Field("right"))
	switch n.Field("operator").Text() {
	case "&&", "||":
		w.Decision()
		fallthrough
	case "==", "!=", "<", ">", "<=", ">=":
		return w.Instance(w.primitive("boolean"))
	case "+":
		if w.IsText(left) || w.IsText(right) {
			return w.Join(w.builtin("String"), left, right)
		}
	case "<<", ">>", ">>>":
		right = left
	}
	// The prelude's overloads of $promote follow the rules of numeric promotion.
	return w.Result(w.Member(w.builtin("$operators"), "$promote"), left, right)
}

func (w *walker) cast(n syntax.Node) facts.ExprID {
	var types []facts.ExprID
	for typ := range n.Fields("type") {
		types = append(types, w.typ(typ))
	}
	typ := w.Intersection(types...)
	w.valueAs(n.Field("value"), typ)
	return w.Instance(typ)
}

func (w *walker) instanceOf(n syntax.Node) facts.ExprID {
	w.Visit(n.Field("left"))
	if typ := w.typ(n.Field("right")); n.Field("name").Exists() {
		w.Declare(n.Field("name").Text(), typ, 0)
	}
	w.Visit(n.Field("pattern"))
	return w.Instance(w.primitive("boolean"))
}
