package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// call is a call, a decorator or a read in the file being inspected.
type call struct {
	node
	// name is the callee's own name, whatever it was imported as.
	name string
	// from is the enclosing definition, or the decorated one.
	from facts.Symbol
	line int
	ref  int
	// heir is the class for which an inherited decorator is applied.
	heir facts.Symbol
}

func (s *scan) callAt(ref int) call {
	r := &s.file.Refs[ref]
	c := call{node: s.at(s.file, r.Expr), from: s.own(r.From), line: int(r.Line), ref: ref}
	c.name = c.lastName()
	if callee := c.callee(); r.Kind != facts.ReadRef && callee.is(facts.Name) {
		if name := callee.external(); strings.Contains(name, ".") && !strings.HasSuffix(name, ")") {
			c.name = name[strings.LastIndexByte(name, '.')+1:]
		}
	}
	return c
}

// wholeFile stands in for a call where a rule is about the file itself.
func (s *scan) wholeFile() call { return call{node: s.at(s.file, 0), from: s.own(0)} }

// calls yields the file's calls.
func (s *scan) calls(yield func(call) bool) {
	for i := range s.file.Refs {
		if s.file.Refs[i].Kind == facts.CallRef && !yield(s.callAt(i)) {
			return
		}
	}
}

// namelessCalls is calls for a rule that runs on every file, and need not pay for finding what each callee was imported as.
func (s *scan) namelessCalls(yield func(call) bool) {
	for i, ref := range s.file.Refs {
		if ref.Kind == facts.CallRef && !yield(call{node: s.at(s.file, ref.Expr), from: s.own(ref.From), line: int(ref.Line), ref: i}) {
			return
		}
	}
}

// nesting relates the file's calls to one another.
type nesting struct {
	// next is the call that is made on a call's result, and user the call that takes it as an argument.
	next, user map[facts.ExprID]facts.ExprID
	// refs finds a call's reference, and takers the call that is given a lambda.
	refs   map[facts.ExprID]int
	takers map[facts.DefID]facts.ExprID
	// around is, by reference, the call in whose lambda a call stands, counted from 1.
	around []int
}

func (s *scan) nest() *nesting {
	if s.nesting != nil {
		return s.nesting
	}
	s.nesting = &nesting{
		next: map[facts.ExprID]facts.ExprID{}, user: map[facts.ExprID]facts.ExprID{},
		refs: map[facts.ExprID]int{}, takers: map[facts.DefID]facts.ExprID{}, around: make([]int, len(s.file.Refs)),
	}
	defer func(current *row) { s.row = current }(s.row)
	s.row = nil
	// Inner calls are recorded before the call that takes their lambda, so they wait here for it.
	var waiting []int
	for i, ref := range s.file.Refs {
		if ref.Kind != facts.CallRef {
			continue
		}
		c := s.at(s.file, ref.Expr)
		s.nesting.next[c.receiver().site.ID], s.nesting.refs[ref.Expr] = ref.Expr, i
		for _, arg := range c.items() {
			if arg = arg.plain(); arg.is(facts.DefRef) && s.file.Defs[arg.expr().N].Traits.Has(facts.Hidden) {
				s.nesting.takers[facts.DefID(arg.expr().N)] = ref.Expr
				start := s.file.Details[arg.expr().N].StartLine
				for len(waiting) > 0 && int(s.file.Refs[waiting[len(waiting)-1]].Line) >= start && !c.isMadeOn(s.file.Refs[waiting[len(waiting)-1]].Expr) {
					s.nesting.around[waiting[len(waiting)-1]], waiting = i+1, waiting[:len(waiting)-1]
				}
			}
			s.nesting.user[arg.site.ID] = ref.Expr
		}
		waiting = append(waiting, i)
	}
	return s.nesting
}

func (n node) isMadeOn(receiver facts.ExprID) bool { return n.receiver().site.ID == receiver }

// enclosing lists the calls in whose lambdas this one stands, innermost first.
func (c call) enclosing() (calls []call) {
	for at := c.nest().around[c.ref]; at != 0; at = c.nesting.around[at-1] {
		calls = append(calls, c.callAt(at-1))
	}
	return calls
}

// following lists the calls that continue this one's fluent chain.
func (c call) following() (calls []node) {
	for id := c.nest().next[c.site.ID]; id != 0 && len(calls) < maxSteps; id = c.nesting.next[id] {
		calls = append(calls, c.to(id))
	}
	return calls
}

// taker is the call that is given the result of this one's fluent chain.
func (c call) taker() (call, bool) {
	last := append([]node{c.node}, c.following()...)
	user, ok := c.nesting.user[last[len(last)-1].site.ID]
	if !ok {
		return call{}, false
	}
	return c.callAt(c.nesting.refs[user]), true
}

// mentions tells whether a name stands in an expression, or in the locals that it uses.
func (n node) mentions(name string) bool {
	steps := 8 * maxSteps
	return n.find(func(part node) bool { return part.expr().Text == name }, &steps).exists()
}

// find gives the first part of an expression that passes a test.
func (n node) find(passes func(node) bool, steps *int) node {
	if *steps--; *steps < 0 || !n.exists() {
		return n.to(0)
	}
	if passes(n) {
		return n
	}
	parts := append(n.items(), n.to(n.expr().X).or(n.loopValue()))
	if n.is(facts.FirstKnown) {
		parts = append(parts, n.to(n.expr().Y))
	}
	for _, part := range parts {
		if found := part.find(passes, steps); found.exists() {
			return found
		}
	}
	return n.to(0)
}

// wholeChain lists the calls before and after this one.
func (c call) wholeChain() []node { return slices.Concat(c.chain(), c.following()) }

// handler is the definition that runs for a value: the function that it is or wraps, or else
// the one that the call stands in, as for a lambda.
func (c call) handler(value node) facts.Symbol {
	if found, ok := value.handlerWithin(maxWrappers); ok {
		return found
	}
	return c.from
}

const maxWrappers = 4

func (n node) handlerWithin(wrappers int) (facts.Symbol, bool) {
	n = n.plain()
	if fn, ok := n.function(); ok && !fn.Get().Traits.Has(facts.Hidden) {
		return fn, true
	}
	if !n.isCall() {
		named := slices.DeleteFunc(n.Named(n.site), func(s facts.Symbol) bool { return s.Get().Traits.Has(facts.Hidden) })
		if len(named) == 0 {
			return facts.Symbol{}, false
		}
		return named[0], true
	}
	for _, arg := range slices.Backward(n.positional()) {
		if _, isFunction := arg.function(); wrappers > 0 && (isFunction || arg.plain().isCall()) {
			if found, ok := arg.handlerWithin(wrappers - 1); ok {
				return found, true
			}
		}
	}
	if n.lastName() == "bind" {
		return n.receiver().handlerWithin(wrappers)
	}
	// A function that makes the handler holds its code.
	fn, ok := n.callee().function()
	return fn, ok && !fn.Get().Traits.Has(facts.Hidden)
}
