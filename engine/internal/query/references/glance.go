package references

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// Glance is a symbol's definition with a count of those who use it.
type Glance struct {
	Node       snapshot.NodeID
	Definition Site
	// Users counts the symbols, and the files' top levels, that are proven to use it. Unsure counts the
	// sites that may, those that reach it through an override among them.
	Users, Unsure int
}

// mostNamesakes is how many symbols may share an everyday word before the word stops meaning any of them.
const mostNamesakes = 3

// Glances describes the most used functions, types and constants that have exactly this name, and counts the others.
func (f *Finder) Glances(ctx context.Context, name string, limit int) (glances []Glance, others int, err error) {
	symbols := f.symbolsNamed(name)
	if isEverydayWord(name) && len(symbols) > mostNamesakes {
		return nil, 0, nil
	}
	for _, nodes := range symbols[:min(limit, len(symbols))] {
		result, err := f.Of(ctx, nodes...)
		if err != nil {
			return nil, 0, err
		}
		// A definition that an edit has moved since the last index is not found, and is left out.
		if len(result.Definitions) > 0 {
			glances = append(glances, glanceAt(nodes[0], result))
		}
	}
	return glances, len(symbols) - len(glances), nil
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

func glanceAt(node snapshot.NodeID, result *Result) Glance {
	glance := Glance{Node: node, Definition: result.Definitions[0], Unsure: len(result.Unsure)}
	users := map[snapshot.NodeID]bool{}
	for _, site := range slices.Concat(result.Proven, result.Related) {
		switch {
		case site.Role == graph.ImportRole, site.Role == graph.ExportRole, site.Reason == SharesName:
		case site.Reason == ThroughRelated:
			glance.Unsure++
		default:
			users[site.In] = true
		}
	}
	glance.Users = len(users)
	return glance
}
