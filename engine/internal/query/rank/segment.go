package rank

import (
	"encoding/binary"
	"math"
	"sort"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/wire"
)

// segment is an inverted index of some nodes, read in place from its encoding.
type segment struct {
	// documents has a record of documentBytes for each node.
	documents string
	// offsets has four bytes for each term, in the order of the terms: where its entry starts.
	offsets string
	// An entry is a term, how many documents hold it, and their postings:
	// each the distance from the previous document, then a byte with the term's weighted count and inNameBit.
	entries     string
	totalLength int
}

// document is what scoring needs of a node, so that it never has to read the graph.
type document struct {
	id snapshot.NodeID
	// length is the sum of its counts, and norm that of their saturated vector. Neither depends on other nodes.
	length, norm, prior float64
	// nameTerms is how many terms its name has.
	nameTerms float64
}

const (
	documentBytes = 20
	// inNameBit marks the posting of a term that is part of the node's name.
	inNameBit = 0x80
)

func (d document) encode(w *wire.Writer) {
	w.Fixed32(uint32(d.id))
	for _, number := range []float64{d.length, d.norm, d.prior, d.nameTerms} {
		w.Fixed32(math.Float32bits(float32(number)))
	}
}

func (s *segment) encode(w *wire.Writer) {
	w.Int(s.totalLength)
	w.Text(s.documents)
	w.Text(s.offsets)
	w.Text(s.entries)
}

func decodeSegment(r *wire.Reader) *segment {
	return &segment{totalLength: r.Int(), documents: r.Text(), offsets: r.Text(), entries: r.Text()}
}

func fixed32(data string, at int) uint32 { return binary.LittleEndian.Uint32([]byte(data[at : at+4])) }

func (s *segment) size() int { return len(s.documents) / documentBytes }

func (s *segment) document(i int) document {
	at := i * documentBytes
	number := func(field int) float64 { return float64(math.Float32frombits(fixed32(s.documents, at+4*field))) }
	return document{id: snapshot.NodeID(fixed32(s.documents, at)), length: number(1), norm: number(2), prior: number(3), nameTerms: number(4)}
}

// find returns how many documents hold a term, and their postings.
func (s *segment) find(term string) (count int, list postings) {
	entry := func(i int) *wire.Reader { return wire.NewReader(s.entries[fixed32(s.offsets, 4*i):]) }
	terms := len(s.offsets) / 4
	at := sort.Search(terms, func(i int) bool { return entry(i).Text() >= term })
	if at == terms {
		return 0, postings{}
	}
	if r := entry(at); r.Text() == term {
		return r.Int(), postings{rest: r.Text()}
	}
	return 0, postings{}
}

// postings is a cursor over the documents that hold one term.
type postings struct {
	rest            string
	document, count int
	inName          bool
}

const exhausted = math.MaxInt

func (p *postings) next() bool {
	if p.rest == "" {
		p.document = exhausted
		return false
	}
	// This is the innermost loop of a search, so it reads its varint in place. A count is always one byte.
	size := 0
	for more := true; more; size++ {
		p.document += int(p.rest[size]&0x7f) << (7 * size)
		more = p.rest[size] >= 0x80
	}
	p.count, p.inName = int(p.rest[size]&^inNameBit), p.rest[size]&inNameBit != 0
	p.rest = p.rest[size+1:]
	return true
}
