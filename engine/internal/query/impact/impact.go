package impact

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// outerDepth is how far routes and tests are looked for, as they lie further out than the code that needs a review.
const outerDepth = 8

// dependencies are the edges along which a change spreads, against their direction.
var dependencies = query.Dependencies | query.ServiceCalls |
	snapshot.Types(graph.Reads, graph.Writes, graph.UsesType, graph.Decorates, graph.Throws, graph.Raises)

// Symbol is a symbol that the change touches.
type Symbol struct {
	Kind Kind
	// Node is valid when InGraph is set, which it never is for a deleted symbol.
	Node    snapshot.NodeID
	InGraph bool
	// The place of a deleted symbol is its old one.
	QualifiedName, File string
	Label               graph.Label
	StartLine, EndLine  int
	// Was is the earlier name of a renamed symbol, or the earlier file of a moved one.
	Was string
	// Dependents counts the code outside the change and outside tests that uses the symbol directly.
	Dependents int
	// Leftovers are the places that still name what was deleted, renamed or moved.
	Leftovers []snapshot.Site
	Risk      Risk
	Reason    string

	change
}

// OldName is the symbol's name, with its type's, before the change; for an added symbol, its only name.
func (s *Symbol) OldName() string { return cmp.Or(s.before, s.after).localName() }

// Affected is a node that the change reaches.
type Affected struct {
	Node snapshot.NodeID
	Hop  int
	// Via says how it is reached, when that is not a proven dependency on the change.
	Via string
}

// Route is a route whose handler is changed, at hop 0, or reached.
type Route struct {
	Route, Handler snapshot.NodeID
	Hop            int
}

// NotReached is above every hop.
const NotReached = math.MaxInt32

// TestFile is a test file that is changed, at hop 0, or whose code reaches the change.
type TestFile struct {
	Path string
	// Hop is NotReached for the test of a changed file that has no known way to the change.
	Hop int
	// Cases are nearest first, and empty when only the file's helpers or top level are reached.
	Cases []snapshot.NodeID
}

func (a *analysis) symbol(c change) Symbol {
	d := c.latest()
	s := Symbol{
		Kind: c.kind, change: c, Label: d.Label, File: d.File, StartLine: d.StartLine, EndLine: d.EndLine,
		QualifiedName: graph.Qualify(graph.Qualify(a.g.Project(), d.Qualifier), d.localName()),
	}
	if c.after != nil {
		if s.Node, s.InGraph = a.g.ByID(c.after.ID); s.InGraph {
			s.QualifiedName = a.g.QualifiedName(s.Node)
		}
	}
	switch c.kind {
	case Renamed:
		s.Was = c.before.localName()
	case Moved:
		s.Was = c.before.File
	}
	return s
}

func atHop(ids []snapshot.NodeID, hop int, via string) []Affected {
	affected := make([]Affected, len(ids))
	for i, id := range ids {
		affected[i] = Affected{id, hop, via}
	}
	return affected
}

func (a *analysis) walk(starts []snapshot.NodeID, inbound bool, depth, hopsBefore int) (affected []Affected) {
	trace := query.Trace{Graph: a.g, Inbound: inbound, Depth: depth, Types: dependencies, IncludeTests: true}
	for _, step := range trace.From(starts).Steps {
		var via string
		switch {
		case !inbound:
			via = "used by the change"
		case step.Edge.Evidence == graph.ByName:
			via = "guess"
		case step.Bridged:
			via = query.ShortName(a.g, step.Port)
		}
		affected = append(affected, Affected{step.Node, hopsBefore + step.Hop, via})
	}
	return affected
}

// dependents returns all that depends on the change, tests too, out to the greater of the two depths.
func (a *analysis) dependents(symbols []Symbol, seeds []snapshot.NodeID) []Affected {
	g, depth := a.g, max(a.Depth, outerDepth)
	affected := a.walk(seeds, true, depth, 0)
	var broken []snapshot.NodeID
	for _, s := range symbols {
		for i, site := range s.Leftovers {
			// A file's import is beside the point when code further down uses the name.
			if g.Label(site.From) != graph.File || i+1 == len(s.Leftovers) || g.File(s.Leftovers[i+1].From) != g.File(site.From) {
				broken, affected = append(broken, site.From), append(affected, Affected{site.From, 1, "still names " + s.before.Name})
			}
		}
		switch {
		case s.InGraph && s.Kind == Signature:
			overriders := query.Implementations(g, []snapshot.NodeID{s.Node})
			affected = append(affected, atHop(overriders, 1, "overrides "+query.ShortName(g, s.Node))...)
		case s.InGraph && s.Label == graph.Module:
			affected = append(affected, atHop(importers(g, s.File), 1, "imports "+path.Base(s.File))...)
		}
	}
	return a.nearestOnce(append(affected, a.walk(broken, true, depth-1, 1)...), seeds)
}

func importers(g *snapshot.Graph, file string) (files []snapshot.NodeID) {
	for _, id := range g.InFile(file) {
		files = append(files, query.Neighbours(g, id, snapshot.Types(graph.Imports), true)...)
	}
	return files
}

// nearestOnce keeps each node's nearest and surest entry, and drops the seeds.
func (a *analysis) nearestOnce(affected []Affected, seeds []snapshot.NodeID) []Affected {
	slices.SortStableFunc(affected, func(x, y Affected) int {
		if order := cmp.Or(x.Hop-y.Hop, min(len(x.Via), 1)-min(len(y.Via), 1)); order != 0 {
			return order
		}
		return a.g.Compare(x.Node, y.Node)
	})
	seen := setOf(seeds)
	return slices.DeleteFunc(affected, func(x Affected) bool {
		repeated := seen[x.Node]
		seen[x.Node] = true
		return repeated
	})
}

func setOf(ids []snapshot.NodeID) map[snapshot.NodeID]bool {
	set := make(map[snapshot.NodeID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

func (a *analysis) impacted(seeds []snapshot.NodeID, dependents []Affected) (impacted []Affected) {
	if a.Inbound {
		impacted = slices.Clone(dependents)
	}
	if a.Outbound {
		impacted = a.nearestOnce(append(impacted, a.walk(seeds, false, a.Depth, 0)...), seeds)
	}
	return slices.DeleteFunc(impacted, func(x Affected) bool { return x.Hop > a.Depth || a.g.Flags(x.Node).Has(graph.Test) })
}

func (a *analysis) routes(touched []Affected) (routes []Route) {
	for _, x := range touched {
		for _, route := range query.Neighbours(a.g, x.Node, snapshot.Types(graph.Handles), false) {
			if !a.g.Flags(x.Node).Has(graph.Test) {
				routes = append(routes, Route{route, x.Node, x.Hop})
			}
		}
	}
	return routes
}

func (a *analysis) tests(touched []Affected, changed []File) (tests []TestFile) {
	g, position := a.g, map[string]int{}
	add := func(id snapshot.NodeID, hop int) {
		file := g.File(id)
		if _, listed := position[file]; !listed {
			position[file], tests = len(tests), append(tests, TestFile{Path: file, Hop: hop})
		}
		if g.Flags(id).Has(graph.TestCase) {
			tests[position[file]].Cases = append(tests[position[file]].Cases, id)
		}
	}
	for _, x := range touched {
		if g.Flags(x.Node).Has(graph.Test | graph.TestCase) {
			add(x.Node, x.Hop)
		}
	}
	// A file's own test belongs in the list even when it gets there by a way that the graph cannot see.
	ownTests := map[string]bool{}
	for _, file := range changed {
		if id, ok := g.ByID(graph.FileID(file.Path)); ok {
			for _, test := range query.Neighbours(g, id, snapshot.Types(graph.TestsFile), true) {
				ownTests[g.File(test)] = true
				add(test, NotReached)
			}
		}
	}
	tests = slices.DeleteFunc(tests, func(t TestFile) bool { return t.Cases == nil && !holdsTests(g, t.Path) })
	rank := func(t TestFile) int {
		if ownTests[t.Path] {
			return min(t.Hop, 1)*2 - 1
		}
		return t.Hop * 2
	}
	slices.SortFunc(tests, func(x, y TestFile) int { return cmp.Or(rank(x)-rank(y), strings.Compare(x.Path, y.Path)) })
	return tests
}

func holdsTests(g *snapshot.Graph, file string) bool {
	_, namedSo := graph.TestedStem(file)
	return namedSo || slices.ContainsFunc(g.InFile(file), func(id snapshot.NodeID) bool { return g.Flags(id).Has(graph.TestCase) })
}
