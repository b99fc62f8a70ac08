package rank

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/wire"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// How much one occurrence of a word counts, by where it stands.
const (
	nameWeight  = 12
	ownerWeight = 3
	docWeight   = 2
	plainWeight = 1
	maxCount    = 127
)

// maxLineBytes keeps minified code and embedded data out of the index.
const maxLineBytes = 400

// builder makes a segment, one node after another.
type builder struct {
	g *snapshot.Graph
	// read is nil when bodies are left out.
	read query.ReadSource

	// byWord saves stemming a word twice; it holds nil for a word that is not indexed.
	byWord, byTerm map[string]*termList
	touched        []*termList
	ids            []snapshot.NodeID
	lengths        []int

	file   string
	bodies map[snapshot.NodeID][]string
}

type termList struct {
	postings             wire.Writer
	documents, last, now int
}

// build indexes the nodes. rarity weighs a term, given how many of these nodes hold it and how many nodes there are.
func build(g *snapshot.Graph, nodes iter.Seq[snapshot.NodeID], read query.ReadSource, rarity func(term string, holders, size int) float64) *segment {
	b := &builder{g: g, read: read, byWord: map[string]*termList{}, byTerm: map[string]*termList{}}
	for id := range nodes {
		if label := g.Label(id); label == graph.File || !label.IsContainer() && label != graph.Branch && label != graph.Decorator {
			b.addNode(id)
		}
	}
	return b.finish(rarity)
}

func (b *builder) addNode(id snapshot.NodeID) {
	g, props := b.g, b.g.Props(id)
	b.addText(g.Name(id), nameWeight)
	// A project too large for bodies is also too large for one more term a symbol.
	if b.read != nil {
		b.count(b.list(joined(g.Name(id))), plainWeight)
	}
	if owner, isMember := strings.CutSuffix(query.ShortName(g, id), "."+g.Name(id)); isMember {
		b.addText(owner, ownerWeight)
	}
	b.addText(g.File(id), plainWeight)
	b.addText(cmp.Or(props.Text("docstring"), props.Text("text")), docWeight)
	b.addText(props.Text("signature"), plainWeight)
	for _, line := range b.body(id) {
		b.addText(line, plainWeight)
	}

	length := 0
	for _, t := range b.touched {
		t.postings.Int(len(b.ids) - t.last)
		t.postings.Int(min(t.now, maxCount))
		length += t.now
		t.documents, t.last, t.now = t.documents+1, len(b.ids), 0
	}
	b.touched, b.ids, b.lengths = b.touched[:0], append(b.ids, id), append(b.lengths, length)
}

// body returns the lines that belong to a node and to nothing inside it.
func (b *builder) body(id snapshot.NodeID) []string {
	if b.read == nil || b.g.Flags(id).Has(graph.Generated|graph.Vendored) {
		return nil
	}
	if file := b.g.File(id); file != b.file {
		b.file, b.bodies = file, b.readBodies(file)
	}
	return b.bodies[id]
}

func (b *builder) readBodies(file string) map[snapshot.NodeID][]string {
	if state, ok := b.g.FileState(file); !ok || state.Skipped != "" {
		return nil
	}
	text, current, err := b.read(file)
	if err != nil || !current {
		return nil
	}
	bodies, owners, number := map[snapshot.NodeID][]string{}, query.LineOwners(b.g, b.g.InFile(file)), 0
	for line := range strings.Lines(text) {
		if number++; number < len(owners) && len(line) <= maxLineBytes {
			bodies[owners[number]] = append(bodies[owners[number]], line)
		}
	}
	return bodies
}

func (b *builder) addText(text string, weight int) {
	splitWords(text, func(word string) {
		t, known := b.byWord[word]
		if !known {
			word = strings.Clone(word)
			t = b.list(termOf(word))
			b.byWord[word] = t
		}
		b.count(t, weight)
	})
}

func (b *builder) list(term string) *termList {
	if term != "" && b.byTerm[term] == nil {
		b.byTerm[term] = new(termList)
	}
	return b.byTerm[term]
}

func (b *builder) count(t *termList, weight int) {
	if t == nil {
		return
	}
	if t.now == 0 {
		b.touched = append(b.touched, t)
	}
	t.now += weight
}

func (b *builder) finish(rarity func(term string, holders, size int) float64) *segment {
	var documents, offsets, entries wire.Writer
	squares := make([]float64, len(b.ids))
	for _, term := range slices.Sorted(maps.Keys(b.byTerm)) {
		t := b.byTerm[term]
		encoded, weight := string(t.postings.Bytes), rarity(term, t.documents, len(b.ids))
		t.postings.Bytes = nil
		offsets.Fixed32(uint32(len(entries.Bytes)))
		entries.Text(term)
		entries.Int(t.documents)
		entries.Text(encoded)
		for p := (postings{rest: encoded}); p.next(); {
			component := saturated()[p.count] * weight
			squares[p.document] += component * component
		}
	}
	s := &segment{offsets: string(offsets.Bytes), entries: string(entries.Bytes)}
	for i, id := range b.ids {
		document{id, float64(b.lengths[i]), math.Sqrt(squares[i]), priorOf(b.g, id)}.encode(&documents)
		s.totalLength += b.lengths[i]
	}
	s.documents = string(documents.Bytes)
	return s
}
