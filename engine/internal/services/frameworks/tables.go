package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// maxTurns bounds how often a rule runs for one call, as loops can stand within loops.
const maxTurns = 1024

// row is one turn of a loop over a table that is written out, as of routes or of routers and their prefixes.
type row struct {
	table facts.Site
	item  node
	index int
	// outer is the turn of the loop around this one.
	outer *row
}

// share is what a loop's variable takes of each item.
type share uint8

const (
	// itemValue also stands for a key and a value together, which the loop takes apart.
	itemValue share = iota
	itemKey
)

// applyToRows runs a rule once for each row of the tables that its call, or a call around it, loops over; or else just once.
func (c call) applyToRows(apply func(call), around ...call) {
	turns := maxTurns
	c.applyWithin(apply, append([]call{c}, around...), &turns)
}

func (c call) applyWithin(apply func(call), uses []call, turns *int) {
	table := c.to(0)
	for _, use := range uses {
		table = table.or(use.loopedTable(func(table node) bool { return c.rowOf(table) == nil }))
	}
	if !table.exists() {
		apply(c)
		return
	}
	outer := c.row
	for i, item := range table.items() {
		if *turns--; *turns >= 0 {
			c.row = &row{table.site, item, i, outer}
			c.applyWithin(apply, uses, turns)
		}
	}
	c.row = outer
}

// loopedTable finds a table whose items some variable in an expression takes.
func (n node) loopedTable(wanted func(table node) bool) node {
	steps := 8 * maxSteps
	table, _ := n.find(func(part node) bool {
		table, _ := part.loop()
		return table.exists() && wanted(table)
	}, &steps).loop()
	return table
}

func (s *scan) rowOf(table node) *row {
	r := s.row
	for r != nil && r.table != table.site {
		r = r.outer
	}
	return r
}

// loopValue is what a loop at the top of a Python file gives a name, which is then a variable of the module.
func (n node) loopValue() node {
	if n.is(facts.Name) && n.file.Family == python {
		for _, variable := range n.Named(n.site) {
			if values := slices.Compact(n.Values(variable)); variable.File == n.file && len(values) == 1 {
				if value := n.to(values[0].ID); value.is(facts.Pick) && value.to(value.expr().X).isNext() || value.isNext() {
					return value
				}
			}
		}
	}
	return n.to(0)
}

func (n node) isNext() bool { return n.is(facts.Call) && n.lastName() == "__next__" }

// loop gives the literal that a loop's variable goes over, and its share of each item.
func (n node) loop() (table node, taken share) {
	over, taken := n.loopSource()
	if over = over.origin(); over.isCall() {
		switch over.lastName() {
		case "keys":
			taken = itemKey
		case "Map", "entries", "items", "values", "freeze":
		default:
			return n.to(0), taken
		}
		over = over.arg(0).or(over.receiver()).origin()
	}
	if !over.isList() || over.expr().Args.Count == 0 {
		return n.to(0), taken
	}
	return over, taken
}

// loopSource knows how each language spells an item of what is looped over.
func (n node) loopSource() (over node, taken share) {
	switch e := n.expr(); {
	case e.Kind == facts.Member && (e.Text == "__element" || e.Text == "_value" || e.Text == "__value"):
		return n.to(e.X), itemValue
	case e.Kind == facts.Member && (e.Text == "_key" || e.Text == "__key"):
		return n.to(e.X), itemKey
	case n.isNext():
		return n.receiver().receiver(), itemValue
	case e.Kind == facts.Parameter && e.Index == 0 && n.site.File == n.file && n.file.Defs[e.N].Traits.Has(facts.Hidden):
		if loop := n.to(n.nest().takers[facts.DefID(e.N)]); slices.Contains([]string{"forEach", "map", "each"}, loop.lastName()) {
			return loop.receiver(), itemValue
		}
	}
	return n.to(0), itemValue
}

func (n node) isList() bool { return n.is(facts.List) || n.is(facts.Tuple) }

// turn gives the current row of the table that a loop's variable goes over; nil when it is no such variable.
func (n node) turn() (*row, share) {
	if n.row == nil {
		return nil, itemValue
	}
	table, taken := n.loop()
	return n.rowOf(table), taken
}

// inRow is the part of the current row that an expression reads; none when it reads something else.
func (n node) inRow() node {
	if n.row == nil || !n.exists() {
		return n.to(0)
	}
	if r, taken := n.turn(); r != nil && taken != itemKey {
		return r.item
	}
	switch e := n.expr(); e.Kind {
	case facts.Local:
		return n.to(e.X).inRow()
	case facts.FirstKnown:
		return n.to(e.X).inRow().or(n.to(e.Y).inRow())
	case facts.Name:
		return n.loopValue().inRow()
	case facts.Member:
		return n.to(e.X).inRow().origin().entry(e.Text)
	case facts.Pick:
		if pair := n.to(e.X).inRow(); pair.is(facts.Named) && e.Index == 1 {
			return pair
		} else if !pair.is(facts.Named) {
			return pair.origin().arg(int(e.Index))
		}
	}
	return n.to(0)
}

// keyInRow is the name of the current row, for an expression that reads that.
func (n node) keyInRow() (string, bool) {
	if n.row == nil {
		return "", false
	}
	if n = n.loopValue().or(n); n.is(facts.Pick) && n.expr().Index == 0 {
		pair := n.to(n.expr().X).inRow()
		return pair.expr().Text, pair.is(facts.Named)
	}
	if r, taken := n.turn(); r != nil && taken == itemKey && r.item.is(facts.Named) {
		return r.item.expr().Text, r.item.expr().Text != ""
	}
	return "", false
}

// pickedVerbs serves router[method](path, ..., handler).
func pickedVerbs(s *scan) {
	for c := range s.namelessCalls {
		if !c.callee().is(facts.Member) && !c.callee().is(facts.FirstKnown) || c.expr().Args.Count < 2 {
			continue
		}
		picked := c.callee().plain()
		if on := picked.receiver(); picked.lastName() == "[]" && on.isRouter() && on.isFrom(s.framework) {
			c.applyToRows(func(c call) {
				c.route(on.router(), []string{c.methodInRow()}, c.arg(0).text(), c.handler(c.arg(-1)))
			})
		}
	}
}

// methodInRow is the HTTP method that the current row names, for a call that picks its method by name.
func (s *scan) methodInRow() string {
	for r := s.row; r != nil; r = r.outer {
		for _, part := range r.item.each() {
			if text := strings.ToUpper(part.text()); slices.Contains(httpMethods, text) {
				return text
			}
		}
	}
	return graph.AnyMethod
}

// entry is a record's value for a field, whether that is given by name or, for a struct of this file, by position.
func (n node) entry(name string) node {
	if !n.isList() {
		return n.to(0)
	}
	found := n.named(name)
	if t, ok := n.Type(n.site); ok && !found.exists() && t.File == n.file && t.Get().Label == graph.Struct {
		var fields []string
		for _, d := range n.file.Defs[t.Def:] {
			if d.Parent == t.Def && d.Label == graph.Field {
				fields = append(fields, d.Name)
			}
		}
		if position := slices.Index(fields, name); position >= 0 {
			return n.arg(position)
		}
	}
	return found
}

// memberOfRow is the field or method that row.name means, where the row is an object of the repository's.
func (n node) memberOfRow() (facts.Symbol, bool) {
	if object := n.to(n.expr().X).inRow(); n.is(facts.Member) && object.exists() {
		if t, ok := n.Type(object.site); ok {
			return n.Method(t, n.expr().Text)
		}
	}
	return facts.Symbol{}, false
}
