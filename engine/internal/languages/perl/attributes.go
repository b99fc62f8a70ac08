package perl

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// attribute reads the "has" of Moose, Moo and Mojo::Base.
func (p *parser) attribute(keyword, to int) {
	name := keyword + 1
	if p.kind(name) == '(' {
		name, to = name+1, p.closer(name)
	}
	names := p.strings(name, min(p.after(name), to))
	if p.kind(name) == word {
		names = []string{p.text(name)}
	}
	from := p.after(name) + 1
	if from < to && p.kind(from) == '(' {
		from, to = from+1, p.closer(from)
	}
	ids := p.accessors(names, keyword, to, p.declaredClass(from, to))
	if len(ids) == 0 {
		return
	}
	if p.chainsSetters {
		p.chainedSetters(ids)
	}
	p.b.Enter(ids[0])
	if builder := p.builderOf(names[0], from, to); builder != "" {
		p.b.Return(p.b.Result(p.b.Member(p.self(), builder)))
	}
	p.eachItem(from, to, func(start, stop int) {
		if body := p.subBody(start+1, stop); p.is(start, "sub") && body != 0 && (start == from || p.is(start-2, "default")) {
			p.sub = subroutine{open: true, isMethod: true, receiverAt: p.unnamedReceiver(body)}
			p.b.Return(p.block(body))
			p.sub = subroutine{}
		} else {
			p.expression(start, stop)
		}
	})
	p.b.Close()
	p.delegations(ids[0], from, to)
}

// option is the index of the value of one of an attribute's options; 0 when it is not given.
func (p *parser) option(name string, from, to int) int {
	if at := p.find(from, to, func(i int) bool { return p.text(i) == name && p.is(i+1, "=>") }); at+2 < to {
		return at + 2
	}
	return 0
}

// builderOf names the method that makes an attribute's value; empty when none does.
func (p *parser) builderOf(attribute string, from, to int) string {
	builder := p.option("builder", from, to)
	switch {
	case builder != 0 && p.kind(builder) == text:
		return p.text(builder)
	case builder != 0 || p.option("lazy_build", from, to) != 0 || p.text(p.option("is", from, to)) == "lazy":
		return "_build_" + attribute
	}
	return ""
}

// delegations gives the package the methods that "handles => [...]" passes on to an attribute's value.
func (p *parser) delegations(attribute facts.DefID, from, to int) {
	if list := p.option("handles", from, to); list != 0 && p.kind(list) == '[' {
		p.aliases(p.b.Result(p.b.Ref(attribute)), p.strings(list, p.closer(list)))
	}
}

// fields reads the hash that becomes an object, and gives the package what it holds under constant keys.
func (p *parser) fields(open int) {
	p.eachItem(open+1, p.closer(open), func(from, to int) {
		value := p.expression(from, to)
		if key := from - 2; value != 0 && p.is(from-1, "=>") && (p.kind(key) == word || p.kind(key) == text) {
			p.b.AssignMember(p.class, "{"+p.text(key)+"}", 0, value)
		}
	})
}

// chainedSetters gives accessors a second signature, which takes a value and returns the object.
func (p *parser) chainedSetters(accessors []facts.DefID) {
	for _, id := range accessors {
		p.b.Enter(p.defineInPackage(extract.Definition{
			Label: graph.Method, Name: p.b.Def(id).Name, Traits: facts.Hidden | facts.Declaration, Value: p.self(),
		}))
		p.b.Param(extract.Parameter{})
		p.b.Close()
	}
}

// declaredClass is the class in "isa => 'Class'", "isa => 'Maybe[Class]'" or "isa => InstanceOf['Class']".
func (p *parser) declaredClass(from, to int) facts.ExprID {
	option := p.find(from, to, func(i int) bool { return p.is(i, "isa") || p.is(i, "does") })
	name := option + 2
	if p.is(name, "InstanceOf") || p.is(name, "ConsumerOf") {
		name += 2
	}
	if name >= to || p.kind(name) != text {
		return 0
	}
	return p.packageNamed(strings.TrimSuffix(strings.TrimPrefix(p.text(name), "Maybe["), "]"))
}

func (p *parser) accessors(names []string, first, last int, class facts.ExprID) (ids []facts.DefID) {
	for _, name := range names {
		if name != "" && isLetter(name[0]) {
			def := p.member(graph.Method, name, first, last)
			def.Type = class
			ids = append(ids, p.defineInPackage(def))
		}
	}
	return ids
}
