package frameworks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// carrier is a set of the things that an argument may be. Only arguments that may be something are sent, or every call would be.
type carrier uint8

const (
	carriesAddress carrier = 1 << iota
	carriesTopic
	carriesVariable
	// carriesDetail is for what is worth sending beside the others, such as a method.
	carriesDetail
)

func (c carrier) signals() (kinds []string) {
	for i, kind := range []string{graph.RequestSignal, graph.MessageSignal, graph.EnvironmentSignal} {
		if c&(1<<i) != 0 {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (s *scan) carrierOfName(name string) carrier {
	found, known := s.carried[name]
	if known {
		return found
	}
	word := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(name, "_", "")), "name"), "s")
	switch {
	case endsInAny(word, "url uri path endpoint resource route"):
		found = carriesAddress | carriesDetail
	case endsInAny(word, "topic queue channel subject event eventtype exchange routingkey bindingkey pattern"):
		found = carriesTopic | carriesDetail
	case endsInAny(word, "method verb option opt init config"):
		found = carriesDetail
	case mentionsEnvironment(name):
		found = carriesVariable
	}
	if s.carried == nil {
		s.carried = map[string]carrier{}
	}
	s.carried[name] = found
	return found
}

func endsInAny(name, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if strings.HasSuffix(name, word) {
			return true
		}
	}
	return false
}

// carries goes by the name of the parameter or of the function, and else by the look of a string that is written in place.
func (a argument) carries(function string) carrier {
	found := a.carrierOfName(a.name) | a.carrierOfLiteral()
	if mentionsEnvironment(function) {
		found |= carriesVariable
	}
	return found
}

func (n node) carrierOfLiteral() carrier {
	whole := n.plain()
	if n = whole; n.is(facts.Concat) {
		n = n.arg(0)
	} else if !n.is(facts.String) {
		return 0
	}
	switch text := n.expr().Text; {
	case !n.is(facts.String):
	case strings.HasPrefix(text, "/") && !strings.ContainsAny(text, " \n"):
		return carriesAddress
	case looksLikeVariable(text):
		return carriesVariable
	}
	if slices.ContainsFunc(append(whole.items(), whole), func(part node) bool { return part.is(facts.String) && strings.Contains(part.expr().Text, "/") }) {
		return carriesDetail
	}
	return 0
}

// passArguments tells what the file hands to functions and base classes that may be wrappers.
func (s *scan) passArguments() {
	for _, ref := range s.file.Refs {
		// C has no clients here, and a great many calls.
		if ref.Kind != facts.CallRef || s.file.Exprs[ref.Expr].Args.Count == 0 || s.file.Family == cFamily && !mentionsEnvironment(s.file.BaseName(ref.Expr)) {
			continue
		}
		c := call{node: s.at(s.file, ref.Expr), from: s.own(ref.From), line: int(ref.Line)}
		if to := c.target(); to.exists && (to.isNamedLikeWrapper || c.passesTellingLiteral()) {
			c.applyToBranches(func(c call) { c.passTo(to.fn) })
		}
	}
	for d := range s.defs {
		if field := d.Get(); field.Label == graph.Field && field.Value != 0 && s.carrierOfName(field.Name)&^carriesDetail != 0 {
			s.passToBases(d)
		}
	}
}

// target is what a call runs, if that is the repository's.
type target struct {
	fn                         facts.Symbol
	exists, isNamedLikeWrapper bool
}

func (c call) target() target {
	key := [2]int32{int32(c.expr().X), c.expr().Args.Count}
	found, known := c.targets[key]
	if known {
		return found
	}
	if found.fn, found.exists = c.calledFunction(); found.exists {
		found.isNamedLikeWrapper = mentionsEnvironment(found.fn.Get().Name) || slices.ContainsFunc(found.fn.File.ParamsOf(found.fn.Get()), func(p facts.Param) bool {
			return c.carrierOfName(p.Name)&^carriesDetail != 0
		})
	}
	if c.targets == nil {
		c.targets = map[[2]int32]target{}
	}
	c.targets[key] = found
	return found
}

// passesTellingLiteral also looks at the entries of records.
func (c call) passesTellingLiteral() bool {
	return slices.ContainsFunc(c.file.List(c.expr().Args), func(id facts.ExprID) bool {
		arg := c.to(id).plain()
		return arg.carrierOfLiteral()&^carriesDetail != 0 || arg.is(facts.List) && slices.ContainsFunc(arg.items(), func(entry node) bool {
			return entry.is(facts.Named) && c.carrierOfName(entry.expr().Text)&^carriesDetail != 0
		})
	})
}

// calledFunction is the repository's function or constructor that a call runs. Of overloads, it takes the first with enough parameters.
func (n node) calledFunction() (facts.Symbol, bool) {
	functions := n.Functions(n.callee().site)
	if len(functions) == 0 {
		return n.constructor()
	}
	fits := slices.IndexFunc(functions, func(fn facts.Symbol) bool { return fn.Get().Params.Count >= n.expr().Args.Count })
	return functions[max(0, fits)], true
}

// constructorNames has the families whose constructors are not called after their classes.
var constructorNames = map[string]string{python: "__init__", script: "constructor", php: "__construct", ruby: "initialize"}

func (n node) constructor() (facts.Symbol, bool) {
	for _, class := range n.Named(n.callee().site) {
		if class.Get().Label.IsType() {
			return n.Method(class, cmp.Or(constructorNames[n.file.Family], class.Get().Name))
		}
	}
	return facts.Symbol{}, false
}

func (c call) passTo(fn facts.Symbol) {
	arguments, all := c.argumentsFor(fn), carrier(0)
	carried := make([]carrier, len(arguments))
	for i, arg := range arguments {
		carried[i] = arg.carries(fn.Get().Name)
		all |= carried[i]
	}
	rest := c.restFor(fn)
	if all&^carriesDetail == 0 && rest.carrier&^carriesDetail == 0 {
		return
	}
	for i, arg := range arguments {
		template := graph.Hole
		if carried[i] != 0 {
			template = arg.listTemplate()
		}
		rest.add(arg.key, template, carried[i])
	}
	name := ownName(fn)
	if c.file.Family == goFamily && c.isAbstract(fn) {
		name = spelling(fn)
	}
	rest.send(c, name, fn.Get().Flags.Has(graph.Constructor) || c.file.Family == goFamily && strings.HasPrefix(fn.Get().Name, "New"))
}

func (s *scan) isAbstract(fn facts.Symbol) bool {
	return fn.Get().Label == graph.Method && (fn.Get().Flags.Has(graph.Abstract) || s.parentOf(fn).Get().Label == graph.Interface)
}

// listTemplate has a line for each item of a list.
func (n node) listTemplate() string {
	var templates []string
	for _, item := range n.topics() {
		templates = append(templates, item.argumentTemplate())
	}
	return strings.Join(templates, "\n")
}

// restFor hands on the rest parameter of the function around, as (...args) => request("GET", ...args) does.
func (c call) restFor(fn facts.Symbol) (passed passedArguments) {
	own, from := c.file.ParamsOf(c.from.Get()), slices.IndexFunc(c.items(), func(arg node) bool { return arg.is(facts.Spread) })
	rest := slices.IndexFunc(own, func(p facts.Param) bool { return p.Variadic })
	if from < 0 || rest < 0 {
		return passed
	}
	if params := fn.File.ParamsOf(fn.Get()); from < len(params) {
		passed.add(argumentKey(from, ""), graph.Slot(c.calleeNames(c.from), argumentKey(rest, ""), graph.Hole), c.carrierOfName(params[from].Name))
	}
	return passed
}

func (s *scan) passToBases(field facts.Symbol) {
	class := s.parentOf(field)
	if !class.Get().Label.IsType() || class.Get().Bases.Count == 0 {
		return
	}
	var passed passedArguments
	passed.add(field.Get().Name, s.at(s.file, field.Get().Value).listTemplate(), s.carrierOfName(field.Get().Name))
	ancestors, _ := s.Ancestors(class)
	for _, base := range ancestors[min(1, len(ancestors)):] {
		passed.send(call{node: s.at(s.file, 0), from: class, line: s.lineOf(field)}, ownName(base), false)
	}
}

type passedArguments struct {
	keys, values []string
	carrier      carrier
}

func (p *passedArguments) add(key, template string, carried carrier) {
	p.keys, p.values = append(p.keys, key), append(p.values, template)
	if strings.Trim(template, graph.Hole) != "" {
		p.carrier |= carried
	}
}

func (p *passedArguments) send(c call, callee string, constructs bool) {
	kinds := p.carrier.signals()
	if kinds == nil {
		return
	}
	props := graph.NewProps().Texts("for", kinds).Texts("keys", p.keys).Texts("values", p.values)
	if constructs {
		props.Bool("constructs", true)
	}
	c.signal(graph.ArgumentsSignal, callee, c.from, c.line, props)
}
