package cpp

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// Pointers, references and arrays stand for what they hold. A class that acts as one of them gets these
// hidden members from its operators, and the operators' uses unwrap them.
const (
	pointee = "=pointee"
	item    = "=item"
	element = "=element"
)

// pathOf flattens a::b<T>::c into its parts. It starts with the zero Node when the name starts with "::".
func pathOf(n syntax.Node) (parts []syntax.Node) {
	for {
		switch n.Kind() {
		case "qualified_identifier":
			parts, n = append(parts, n.Field("scope")), n.Field("name")
		case "nested_namespace_specifier":
			parts, n = append(parts, n.Child(0)), n.Child(1)
		case "dependent_name", "dependent_type":
			n = n.Child(0)
		default:
			return append(parts, n)
		}
	}
}

// plainName is a part's name without template arguments, and an operator's without blanks.
func plainName(part syntax.Node) string {
	switch part.Kind() {
	case "template_type", "template_function", "template_method":
		return plainName(part.Field("name"))
	case "operator_name", "destructor_name":
		return strings.Join(strings.Fields(part.Text()), "")
	case "operator_cast":
		return "operator " + part.Field("type").Text()
	}
	return part.Text()
}

// named evaluates a path, whose last part has the given meaning.
func (x *extractor) named(parts []syntax.Node, meaning facts.Meaning) (value facts.ExprID) {
	for i, part := range parts {
		partMeaning := facts.TypeMeaning
		if i == len(parts)-1 {
			partMeaning = meaning
		}
		switch {
		case !part.Exists():
			value = x.b.Namespace("")
		case part.Kind() == "decltype":
			value = x.typ(part)
		case i == 0:
			value = x.b.NameOf(partMeaning, plainName(part))
		default:
			value = x.b.MemberOf(partMeaning, value, plainName(part))
		}
		value = x.applied(value, part)
	}
	return value
}

// applied gives a name the template arguments that are written after it, if any.
func (x *extractor) applied(generic facts.ExprID, part syntax.Node) facts.ExprID {
	list := part.Field("arguments")
	if list.Kind() != "template_argument_list" {
		return generic
	}
	var args []facts.ExprID
	for arg := range list.Children() {
		if arg.Kind() == "type_descriptor" {
			args = append(args, x.typ(arg))
		} else {
			x.value(arg)
			args = append(args, 0)
		}
	}
	return x.b.Apply(generic, args...)
}

// builtin is a type of the language itself. It is told from others by its name, which is all that overloads need.
func (x *extractor) builtin(name string) facts.ExprID { return x.b.Namespace(name) }

// typ evaluates a type and records its use. It is 0 for auto.
func (x *extractor) typ(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "type_descriptor":
		return x.declared(x.typ(n.Field("type")), n, shapeOf(n.Field("declarator")))
	case "primitive_type", "sized_type_specifier":
		if n.Text() == "void" {
			return 0
		}
		return x.builtin(strings.Join(strings.Fields(n.Text()), " "))
	case "type_identifier", "identifier", "qualified_identifier", "template_type", "dependent_type":
		return x.b.Use(facts.TypeRef, x.named(pathOf(n), facts.TypeMeaning), n.Line())
	case "class_specifier", "struct_specifier", "union_specifier", "enum_specifier":
		if n.Field("body").Exists() {
			return x.b.Ref(x.typeDefinition(n, declaration{whole: n}, ""))
		}
		return x.typ(n.Field("name"))
	case "decltype":
		return x.b.TypeOf(x.value(n.Child(0)))
	}
	return 0
}

// declared adjusts a declaration's type to one of its declarators.
func (x *extractor) declared(typ facts.ExprID, holder syntax.Node, s shape) facts.ExprID {
	switch {
	case s.callback:
		return x.builtin("function")
	case s.indirect && holder.Field("type").Text() == "char":
		return x.builtin("char*")
	}
	return typ
}

// shape is what a declarator says.
type shape struct {
	name syntax.Node
	// function is the declarator with the parameters, when a function is declared.
	function, value syntax.Node
	// callback marks a function's type, or a pointer to one.
	indirect, callback bool
}

func shapeOf(n syntax.Node) (s shape) {
	for n.Exists() {
		inner := n.Field("declarator")
		switch n.Kind() {
		case "init_declarator":
			s.value = n.Field("value")
		case "function_declarator":
			s.function = n
		case "abstract_function_declarator":
			s.callback = true
		case "pointer_declarator", "abstract_pointer_declarator", "array_declarator", "abstract_array_declarator":
			s.indirect, s.callback, s.function = true, s.callback || s.function.Exists(), syntax.Node{}
		case "reference_declarator", "abstract_reference_declarator", "parenthesized_declarator", "abstract_parenthesized_declarator",
			"attributed_declarator", "variadic_declarator":
			inner = n.Child(0)
		default:
			if parts := pathOf(n); parts[len(parts)-1].Kind() == "operator_cast" {
				s.function = parts[len(parts)-1].Field("declarator")
			}
			s.name = n
			return s
		}
		n = inner
	}
	return s
}
