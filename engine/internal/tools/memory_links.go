package tools

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

func init() {
	registerLayer(layer{labels: []graph.Label{graph.Memory}, edges: snapshot.Types(graph.Mentions), unit: memoryUnit})
}

const (
	maxLinks = 32
	// A name that more symbols have than this says too little about which is meant.
	maxMeanings      = 3
	maxLookups       = 200
	shortestBareWord = 4
)

// namedSymbols finds the symbols and files that prose names. A word that could be plain English counts
// only if bareWords is set, and exactly one function or type has it as its name.
func namedSymbols(g *snapshot.Graph, text string, bareWords bool) (named []snapshot.NodeID) {
	isSeparator := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$./:#-`(", r)
	}
	seen, lookups := map[string]bool{}, 0
	for token := range strings.FieldsFuncSeq(strings.ReplaceAll(text, "(", "( "), isSeparator) {
		name := strings.TrimRight(strings.TrimLeft(token, "`(:#-"), "`(.:#-/")
		if name == "" || seen[token] || len(named) >= maxLinks {
			continue
		}
		seen[token] = true
		var meanings []snapshot.NodeID
		switch isCode := strings.ContainsAny(token, "`(") || looksLikeCode(name); {
		case isCode && strings.ContainsAny(name, "./:#"):
			if lookups++; lookups <= maxLookups {
				meanings = likeliest(g, query.Lookup(g, name).Nodes, maxMeanings)
			}
		case isCode:
			meanings = likeliest(g, g.Named(name), maxMeanings)
		case bareWords && len(name) >= shortestBareWord && !rank.IsFiller(name):
			meanings = slices.DeleteFunc(likeliest(g, g.Named(name), 1), func(id snapshot.NodeID) bool {
				return !g.Label(id).IsCallable() && !g.Label(id).IsType() || g.Flags(id).Has(query.Secondary)
			})
		}
		for _, id := range meanings {
			if !slices.Contains(named, id) {
				named = append(named, id)
			}
		}
	}
	return named
}

func looksLikeCode(word string) bool {
	return strings.ContainsAny(word, "_$./:#") || strings.ContainsFunc(word[1:], unicode.IsUpper)
}

// likeliest keeps the nodes with source that a search would rank highest, unless they are more than limit.
func likeliest(g *snapshot.Graph, ids []snapshot.NodeID, limit int) []snapshot.NodeID {
	ids = slices.DeleteFunc(ids, func(id snapshot.NodeID) bool {
		return g.StartLine(id) == 0 || len(ids) > 1 && (g.Label(id).IsContainer() || g.Label(id) == graph.Section || g.Flags(id).Has(graph.Constructor))
	})
	if own := slices.DeleteFunc(slices.Clone(ids), func(id snapshot.NodeID) bool { return g.Flags(id).Has(query.Secondary) }); len(own) > 0 {
		ids = own
	}
	if len(ids) > limit {
		return nil
	}
	return ids
}

func linksTo(view *workspace.View, ids []snapshot.NodeID) (links []notes.Link) {
	g := view.Graph
	for _, id := range ids {
		links = append(links, notes.Link{Name: strings.TrimPrefix(g.QualifiedName(id), g.Project()+"."), File: g.File(id), Digest: sourceDigest(view, id)})
	}
	return links
}

// sourceDigest is stored, so how it is made must not change. It ignores layout, and where the symbol is in its file.
func sourceDigest(view *workspace.View, id snapshot.NodeID) string {
	lines, err := symbolSource(view, id)
	if err != nil {
		return ""
	}
	return strconv.FormatUint(xxhash.Sum64String(strings.Join(strings.Fields(strings.Join(lines, " ")), "")), 16)
}

// linkState is what has become of the code that a memory names, from best to worst.
type linkState int

const (
	linkCurrent linkState = iota
	linkChanged
	linkGone
)

func (s linkState) String() string { return [...]string{"current", "changed", "gone"}[s] }

// linkTargets returns the nodes that a link can mean now: those of its name in its file, or else those that it may have moved to.
func linkTargets(g *snapshot.Graph, link notes.Link) (ids []snapshot.NodeID, moved bool) {
	unmarked, _, _ := strings.Cut(link.Name, snapshot.TwinMark)
	name := unmarked[strings.LastIndexByte(unmarked, '.')+1:]
	ids = slices.DeleteFunc(g.InFile(link.File), func(id snapshot.NodeID) bool {
		if !strings.HasSuffix(unmarked, g.Name(id)) && !g.Label(id).IsContainer() {
			return true
		}
		current, _, _ := strings.Cut(strings.TrimPrefix(g.QualifiedName(id), g.Project()+"."), snapshot.TwinMark)
		return current != unmarked
	})
	if len(ids) > 0 {
		return ids, false
	}
	return page(g.Named(name), 0, maxLinks), true
}

func checkLink(view *workspace.View, link notes.Link) (snapshot.NodeID, linkState) {
	ids, moved := linkTargets(view.Graph, link)
	for _, id := range ids {
		if view.Graph.StartLine(id) > 0 && sourceDigest(view, id) == link.Digest {
			return id, linkCurrent
		}
	}
	if moved {
		return 0, linkGone
	}
	return ids[0], linkChanged
}

type memoryKey struct{}

// memoryCache is the last unit made for one graph, and the memories that it was made from.
type memoryCache struct {
	sync.Mutex
	memories []notes.Memory
	unit     *graph.Unit
}

func memoryUnit(c *call, view *workspace.View) (*graph.Unit, error) {
	all, err := notes.Of(view.Project.SharedKey()).Memories(c.ctx)
	if err != nil {
		c.notice("memories are left out, as they cannot be read: %v", err)
	}
	if len(all) == 0 {
		return nil, nil
	}
	cache := snapshot.Memo(view.Graph, memoryKey{}, func() *memoryCache { return new(memoryCache) })
	cache.Lock()
	defer cache.Unlock()
	if !reflect.DeepEqual(all, cache.memories) {
		cache.memories, cache.unit = all, &graph.Unit{Path: graph.PassPath("memories")}
		for _, memory := range all {
			addMemory(cache.unit, view, memory)
		}
	}
	return cache.unit, nil
}

func addMemory(unit *graph.Unit, view *workspace.View, memory notes.Memory) {
	number := strconv.Itoa(memory.ID)
	node, worst := graph.NamedID(graph.Memory, number), linkCurrent
	for _, link := range memory.Links {
		id, state := checkLink(view, link)
		if worst = max(worst, state); state != linkGone {
			unit.Edges = append(unit.Edges, graph.Edge{From: node, To: view.Graph.ID(id), Type: graph.Mentions})
		}
	}
	unit.Nodes = append(unit.Nodes, graph.Node{
		ID: node, Label: graph.Memory, Name: memory.Title, Qualifier: "__memory__", Leaf: number,
		Props: graph.NewProps().Int("id", memory.ID).Text("title", memory.Title).Text("text", memory.Text).
			Text("status", worst.String()).Text("created_at", memory.CreatedAt).Text("updated_at", memory.UpdatedAt).Done(),
	})
}
