package python

import (
	"slices"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// maxTypeDepth bounds the nesting of an annotation. What lies deeper is not known.
const maxTypeDepth = 32

// typeReader reads an annotation from its text, so that quoted ones and those in docstrings need no second path.
// Quotes are read as spaces.
type typeReader struct {
	*walker
	rest string
	// line is 0 where the names are not uses, as in a docstring.
	line, depth int
}

func (w *walker) annotation(n node) expr {
	text := n.Text()
	if text == "" {
		return 0
	}
	if strings.Contains(text, "(") {
		w.callsIn(n)
	}
	return (&typeReader{walker: w, rest: text, line: n.Line()}).union()
}

// callsIn walks the calls in an annotation, such as the metadata of Annotated.
func (w *walker) callsIn(n node) {
	for child := range n.Children() {
		if child.Kind() == "call" {
			w.value(child)
		} else {
			w.callsIn(child)
		}
	}
}

// documentedType reads a Sphinx field, such as ":rtype:".
func (w *walker) documentedType(doc, field string) expr {
	_, text, found := strings.Cut(doc, field)
	if !found {
		return 0
	}
	text, _, _ = strings.Cut(text, "\n")
	text = strings.NewReplacer(":class:", "", "\x60", "", "~", "", " or ", "|").Replace(text)
	r := &typeReader{walker: w, rest: text}
	if typ := r.union(); r.peek() == 0 {
		return typ
	}
	return 0
}

func (r *typeReader) peek() byte {
	for r.rest = strings.TrimLeft(r.rest, " \t\n\\\"'"); strings.HasPrefix(r.rest, "#"); r.rest = strings.TrimLeft(r.rest, " \t\n\\\"'") {
		_, r.rest, _ = strings.Cut(r.rest, "\n")
	}
	if r.rest == "" {
		return 0
	}
	return r.rest[0]
}

func (r *typeReader) take(c byte) bool {
	if r.peek() != c {
		return false
	}
	r.rest = r.rest[1:]
	return true
}

// skipToClose passes the rest of a bracketed list, with its closing bracket.
func (r *typeReader) skipToClose() {
	for depth := 1; depth > 0 && r.rest != ""; r.rest = r.rest[1:] {
		switch r.rest[0] {
		case '[', '(':
			depth++
		case ']', ')':
			depth--
		}
	}
}

func (r *typeReader) union() expr {
	if r.depth == maxTypeDepth {
		return 0
	}
	r.depth++
	options := []expr{r.primary()}
	for r.take('|') {
		options = append(options, r.primary())
	}
	r.depth--
	return r.Union(options...)
}

func (r *typeReader) list() (items []expr) {
	for more := true; more && r.peek() != ']'; more = r.take(',') {
		items = append(items, r.union())
	}
	r.skipToClose()
	return items
}

func (r *typeReader) primary() expr {
	switch {
	case r.take('('):
		defer r.skipToClose()
		return r.union()
	case r.take('['):
		return r.Tuple(r.list()...)
	}
	end := strings.IndexFunc(r.rest, func(c rune) bool { return c != '.' && !isNamePart(c) })
	if end < 0 {
		end = len(r.rest)
	}
	dotted := r.rest[:end]
	r.rest = r.rest[end:]
	if r.take('(') {
		r.skipToClose()
		return 0
	}
	if r.take('[') {
		return r.generic(dotted)
	}
	return r.named(dotted)
}

func isNamePart(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func (r *typeReader) named(dotted string) expr {
	switch lastName(dotted) {
	case "", "Any", "object", "Final", "ClassVar", "Callable", "type", "Type":
		return 0
	case "None", "NoReturn", "Never":
		return r.Nothing()
	case "Self":
		return r.TypeOf(r.Self("Self"))
	}
	typ := r.typeName(dotted)
	if r.line > 0 {
		r.Use(facts.TypeRef, typ, r.line)
	}
	return typ
}

// typeName reaches the built-in types directly, as a method called "list" or a parameter called "str" does not hide them.
func (r *typeReader) typeName(dotted string) expr {
	if isBuiltinGeneric(dotted) || dotted == "str" || dotted == "int" || dotted == "bool" {
		return r.builtin(dotted)
	}
	return r.dotted(dotted)
}

func (r *typeReader) generic(dotted string) expr {
	form := lastName(dotted)
	switch form {
	case "Literal":
		r.skipToClose()
		return r.builtin("str")
	case "Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar", "Mapped":
		defer r.skipToClose()
		return r.union()
	}
	args := r.list()
	if len(args) == 0 {
		return r.named(dotted)
	}
	switch last := args[len(args)-1]; form {
	case "Optional", "Union":
		return r.Union(args...)
	case "Type", "type":
		return r.TypeOf(args[0])
	case "Tuple", "tuple":
		if len(args) == 2 && last == 0 {
			return r.Apply(r.builtin("tuple"), args[0])
		}
		return r.Tuple(args...)
	case "Callable":
		return r.callable(args[0], last)
	}
	return r.Apply(r.named(dotted), args...)
}

func (r *typeReader) callable(parameters, result expr) expr {
	id := r.Open(extract.Definition{Label: graph.Function, Flags: graph.Abstract, StartLine: max(r.line, 1), Type: result})
	if r.Expr(parameters).Kind == facts.Tuple {
		for _, typ := range r.Args(parameters) {
			r.Param(extract.Parameter{Type: typ})
		}
	}
	r.Close()
	return r.Ref(id)
}

// typeParameters declares those of "def f[T: Bound]", "class C[T]" or "type A[T]".
func (w *walker) typeParameters(list node) (params []facts.DefID) {
	for parameter := range list.Children() {
		if parameter.Kind() != "type" {
			continue
		}
		text, bound, _ := strings.Cut(parameter.Text(), ":")
		typ := (&typeReader{walker: w, rest: bound, line: parameter.Line()}).union()
		params = append(params, w.TypeParam(strings.Trim(text, "* "), typ, 0))
	}
	return params
}

// adoptTypeVars makes the current definition generic over the file's type variables that some text names.
func (w *walker) adoptTypeVars(text string) {
	if len(w.typeVars) == 0 {
		return
	}
	var adopted []string
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isNamePart(c) }) {
		if w.typeVars[word] && !slices.Contains(adopted, word) {
			adopted = append(adopted, word)
			w.AddTypeParam(w.Name(word))
		}
	}
}
