package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// maxSteps bounds how far a value is followed through variables.
const maxSteps = 24

// node is an expression, in this file or another. Expression 0 stands for "none", and every method accepts it.
type node struct {
	*scan
	site facts.Site
}

func (s *scan) at(f *facts.File, id facts.ExprID) node { return node{s, facts.Site{File: f, ID: id}} }

func (n node) expr() *facts.Expr        { return &n.site.File.Exprs[n.site.ID] }
func (n node) to(id facts.ExprID) node  { return n.at(n.site.File, id) }
func (n node) exists() bool             { return n.site.ID != 0 }
func (n node) is(k facts.ExprKind) bool { return n.expr().Kind == k }
func (n node) isCall() bool             { return n.is(facts.Call) || n.is(facts.New) }
func (n node) external() string         { return n.External(n.inRow().or(n).site) }

// or gives the first of the nodes that exists.
func (n node) or(others ...node) node {
	for _, other := range others {
		if !n.exists() {
			n = other
		}
	}
	return n
}

// items are a call's arguments or a literal's entries.
func (n node) items() []node {
	ids := n.site.File.List(n.expr().Args)
	items := make([]node, len(ids))
	for i, id := range ids {
		items[i] = n.to(id)
	}
	return items
}

// plain strips what does not change which value is meant, and looks through locals.
func (n node) plain() node {
	for range maxSteps {
		n = n.inRow().or(n)
		switch e := n.expr(); {
		case e.Kind == facts.Union && e.Args.Count > 0:
			n = n.items()[0]
		case e.X != 0 && slices.Contains(transparent, e.Kind):
			n = n.to(e.X)
		case e.Kind == facts.FirstKnown:
			n = n.to(e.Y)
		default:
			return n
		}
	}
	return n
}

var transparent = []facts.ExprKind{facts.Local, facts.Named, facts.Unwrap, facts.Apply, facts.FirstKnown, facts.Narrowed, facts.Spread}

// assigned gives what is assigned to the variable that a name stands for; none when it is no variable.
func (n node) assigned() node {
	if n.is(facts.Name) || n.is(facts.Member) || n.is(facts.Module) || n.is(facts.DefRef) {
		for _, variable := range n.Named(n.site) {
			for _, value := range n.Values(variable) {
				if found := n.at(value.File, value.ID); !found.is(facts.Nothing) {
					return found
				}
			}
		}
	}
	if n.is(facts.Name) && n.file.Family == script && n.site.File == n.file {
		if bound := n.file.Bound(facts.RootScope, n.expr().Text); len(bound) == 1 && bound[0].Imported && n.to(bound[0].Value).is(facts.Member) {
			n = n.to(bound[0].Value)
		}
	}
	if n.is(facts.Member) {
		return n.to(n.expr().X).entryOfRecord(n.expr().Text)
	}
	return n.to(0)
}

// entryOfRecord is what a record's literal gives a key. JavaScript also exports values that have no variable.
func (n node) entryOfRecord(key string) node {
	record := n.origin()
	if record.isCall() && record.lastName() == "freeze" {
		record = record.arg(0).origin()
	}
	if record.is(facts.List) {
		return record.named(key)
	}
	if n.file.Family != script {
		return n.to(0)
	}
	entry := n.Entry(n.site, key)
	return n.at(entry.File, entry.ID)
}

// origin is the expression that made a value, in whichever file that stands.
func (n node) origin() node {
	if n.depth++; n.depth < maxSteps {
		for range maxSteps {
			next := n.plain().assigned()
			if !next.exists() {
				break
			}
			n = next
		}
	}
	n.depth--
	return n.plain()
}

// callee is what a call applies, without type arguments. Anything but a call is its own callee, as a bare decorator is.
func (n node) callee() node {
	if n.isCall() {
		n = n.to(n.expr().X)
	}
	for n.is(facts.Apply) {
		n = n.to(n.expr().X)
	}
	return n
}

// lastName is the name of what a call applies.
func (n node) lastName() string { return n.site.File.BaseName(n.callee().site.ID) }

// receiver is x in x.f().
func (n node) receiver() node {
	if callee := n.callee(); callee.is(facts.Member) {
		return callee.to(callee.expr().X)
	}
	return n.to(0)
}

// positional lists the arguments, or a literal's items, that have no name.
func (n node) positional() []node {
	return slices.DeleteFunc(n.items(), func(item node) bool { return item.is(facts.Named) && item.expr().Text != facts.LastParameter })
}

// arg is a positional argument; a negative position counts from the end.
func (n node) arg(position int) node {
	args := n.positional()
	if position < 0 {
		position += len(args)
	}
	if position < 0 || position >= len(args) {
		return n.to(0)
	}
	return args[position]
}

// named is the argument, or the record's entry, with one of the names, in any letter case.
func (n node) named(names ...string) node {
	for _, item := range n.items() {
		if item.is(facts.Named) && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, item.expr().Text) }) {
			return item.to(item.expr().X)
		}
	}
	return n.to(0)
}

// option is a named argument, or an entry of a record that is passed as an argument.
func (n node) option(names ...string) node {
	found := n.named(names...)
	for _, arg := range n.positional() {
		if found.exists() {
			break
		}
		if record := arg.origin(); record.is(facts.List) {
			found = record.named(names...)
		}
	}
	return found
}

// each lists the items of a list, and anything else as its only item.
func (n node) each() []node {
	if list := n.origin(); list.isList() {
		return list.items()
	}
	if !n.exists() {
		return nil
	}
	return []node{n}
}

// chain lists the calls of a fluent chain up to this one, outermost first, through variables too.
func (n node) chain() (calls []node) {
	for n = n.origin(); n.isCall() && len(calls) < maxSteps; n = n.receiver().origin() {
		calls = append(calls, n)
	}
	return calls
}

// link finds the call of one of the names among some calls.
func (s *scan) link(calls []node, names ...string) node {
	for _, c := range calls {
		if slices.Contains(names, c.lastName()) {
			return c
		}
	}
	return s.at(s.file, 0)
}

// isFrom tells whether an expression names something of a framework's.
func (n node) isFrom(framework *Framework) bool {
	name := n.external()
	if startsWith(name, framework.Packages) {
		return true
	}
	// With wildcard imports, a name from outside does not say which package it is from.
	if !framework.Ambient && !n.importsAll(framework.Packages) || len(n.Named(n.site)) > 0 || name == "" && !framework.Ambient {
		return false
	}
	first, _, _ := strings.Cut(name, ".")
	return n.is(facts.Member) && name == "" || !slices.ContainsFunc(n.fileImports(), func(i facts.Import) bool {
		return i.LocalName != "*" && i.LocalName != "" && (i.LocalName == n.expr().Text || strings.HasPrefix(i.Spec, first+".") && strings.Contains(name, i.LocalName))
	})
}

func (n node) fileImports() []facts.Import {
	if n.site.File == n.file {
		return n.file.Imports
	}
	return n.Imports(n.site.File.Path)
}

// importsAll tells whether an expression's file takes in all the names of one of the packages.
func (n node) importsAll(packages []string) bool {
	imports := n.fileImports()
	for i := range imports {
		if name := imports[i].LocalName; (name == "*" || name == "" && n.file.Family == dotnet) && startsWith(imports[i].Spec, packages) {
			return true
		}
	}
	return false
}

func (n node) isUntypedParameter() bool {
	for n = n.plain(); n.isCall(); n = n.receiver().plain() {
	}
	return n.is(facts.Parameter) && !n.Known(n.site)
}

// function is the repository's function or lambda that a value is.
func (n node) function() (facts.Symbol, bool) {
	if method, ok := n.memberOfRow(); ok && method.Get().Label.IsCallable() {
		return method, true
	}
	if functions := n.Functions(n.inRow().or(n).site); len(functions) > 0 {
		return functions[0], true
	}
	return facts.Symbol{}, false
}

// decoratorsOf lists a definition's decorators.
func (s *scan) decoratorsOf(d facts.Symbol) (decorators []node) {
	for _, id := range d.File.List(d.Get().Decorators) {
		decorators = append(decorators, s.at(d.File, id))
	}
	return decorators
}

// decorator finds a definition's decorator of one of the names.
func (s *scan) decorator(d facts.Symbol, names ...string) node {
	return s.link(s.decoratorsOf(d), names...)
}

// parentOf is the definition around another.
func (s *scan) parentOf(d facts.Symbol) facts.Symbol { return s.Definition(d.File, d.Get().Parent) }
