package references

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// Glance is a symbol's definition with a count of those who use it.
type Glance struct {
	Node snapshot.NodeID
	Line int
	// Users counts the symbols, and the files' top levels, that are proven to use it. Unsure counts the
	// others that may, such as those that reach it through what it overrides.
	Users, Unsure int
}

// mostNamesakes is how many symbols may share an everyday word before the word stops meaning any of them.
const mostNamesakes = 3

// Glances describes the most used functions, types and constants that have exactly this name, and counts the others.
// A hook waits for it, so it counts from the graph, and reads no file but those of the definitions.
func (f *Finder) Glances(name string, limit int) (glances []Glance, others int) {
	symbols := f.symbolsNamed(name)
	if isEverydayWord(name) && len(symbols) > mostNamesakes {
		return nil, 0
	}
	for _, nodes := range symbols[:min(limit, len(symbols))] {
		if line, isKnown := f.definitionLine(nodes[0]); isKnown {
			users, unsure := countUsers(f.Graph, nodes)
			glances = append(glances, Glance{nodes[0], line, users, unsure})
		}
	}
	return glances, len(symbols) - len(glances)
}

func isEverydayWord(name string) bool {
	rest := name[min(1, len(name)):]
	return !strings.Contains(rest, "_") && strings.ToLower(rest) == rest
}

func isRead(g *snapshot.Graph, node snapshot.NodeID) bool {
	for edge := range g.In(node, useEdges) {
		if edge.Evidence < graph.ByName {
			return true
		}
	}
	return false
}

// symbolsNamed groups overloads and twins, and puts the most used first.
func (f *Finder) symbolsNamed(name string) (symbols [][]snapshot.NodeID) {
	g := f.Graph
	positions, users := map[string]int{}, map[snapshot.NodeID]int{}
	for _, node := range slices.SortedFunc(slices.Values(g.Named(name)), g.Compare) {
		label := g.Label(node)
		in, _ := query.Degree(g, node)
		// Keys of data files are variables too, but nothing uses them.
		isNotable := label.IsType() || label.IsCallable() || (label == graph.Variable && !isEverydayWord(name) && isRead(g, node))
		// Tests call their helpers anything, such as error or index.
		isHelper := isEverydayWord(name) && g.Flags(node).Has(graph.Test)
		if g.Name(node) != name || !isNotable || isHelper || g.Flags(node).Has(graph.Constructor) {
			continue
		}
		symbol := g.QualifiedName(node)
		symbol = symbol[:max(strings.LastIndex(symbol, name), 0)] // a twin's mark follows the name
		if _, isKnown := positions[symbol]; !isKnown {
			positions[symbol], symbols = len(symbols), append(symbols, nil)
		}
		at := positions[symbol]
		symbols[at] = append(symbols[at], node)
		users[symbols[at][0]] += in
	}
	slices.SortStableFunc(symbols, func(a, b []snapshot.NodeID) int { return cmp.Compare(users[b[0]], users[a[0]]) })
	return symbols
}

// definitionLine is the line that has the symbol's name. It is unknown once the file has changed.
func (f *Finder) definitionLine(node snapshot.NodeID) (line int, isKnown bool) {
	g := f.Graph
	if _, isCurrent, err := f.Read(g.File(node)); err != nil || !isCurrent {
		return 0, false
	}
	for _, site := range g.Sites(g.File(node)) {
		if site.Role == graph.DefinitionRole && site.Outcome == graph.Bound && site.Target == g.ID(node) {
			return int(site.Line), true
		}
	}
	return g.StartLine(node), true
}

// countUsers takes the users of a type's constructors for its own, but not a constructor that chains to one.
func countUsers(g *snapshot.Graph, nodes []snapshot.NodeID) (users, unsure int) {
	targets := slices.Clone(nodes)
	proven, possible := map[snapshot.NodeID]bool{}, map[snapshot.NodeID]bool{}
	for _, node := range nodes {
		for member := range g.Out(node, snapshot.Types(graph.DefinesMethod)) {
			if g.Flags(member.To).Has(graph.Constructor) {
				targets = append(targets, member.To)
			}
		}
		for overridden := range g.Out(node, snapshot.Types(graph.Override)) {
			for use := range g.In(overridden.To, useEdges) {
				possible[use.From] = true
			}
		}
	}
	for _, call := range g.Unproven(g.Name(nodes[0])) {
		possible[call.From] = true
	}
	for _, target := range targets {
		for use := range g.In(target, useEdges) {
			isChained := g.Flags(target).Has(graph.Constructor) && g.Flags(use.From).Has(graph.Constructor)
			switch {
			case use.Type == graph.Imports, isChained:
			case use.Evidence < graph.ByName:
				proven[use.From] = true
			default:
				possible[use.From] = true
			}
		}
	}
	maps.DeleteFunc(possible, func(user snapshot.NodeID, _ bool) bool { return proven[user] })
	return len(proven), len(possible)
}
