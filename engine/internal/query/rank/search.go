package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/top"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// MaxWords is how many distinct words of a query are used.
const MaxWords = 64

// Method is a way to score a node against a query.
type Method int

// The methods.
const (
	// ByWords is BM25 over the query's own words.
	ByWords Method = iota
	// ByMeaning is TF-IDF cosine over the words, their synonyms and their abbreviations.
	ByMeaning
)

const (
	bm25Saturation     = 6
	bm25Length         = 0.5
	synonymWeight      = 0.4
	abbreviationWeight = 0.3
	shortestPrefix     = 3
)

// Hit is a node and its score, which is higher for a better fit.
type Hit struct {
	Node  snapshot.NodeID
	Score float64
}

// Query is one search.
type Query struct {
	Text   string
	Method Method
	// Accept, if set, filters the nodes.
	Accept func(snapshot.NodeID) bool
	Limit  int
}

// term is an indexed term that stands for one word of the query.
type term struct {
	text   string
	word   int
	weight float64
}

// saturated gives the weight of each possible count in a node's vector.
var saturated = sync.OnceValue(func() *[maxCount + 1]float64 {
	var weights [maxCount + 1]float64
	for count := range weights {
		weights[count] = math.Log1p(float64(count))
	}
	return &weights
})

// Search returns the best nodes, and how many fit at all.
func (x *Index) Search(q Query) (hits []Hit, total int) {
	s := &search{Query: q, g: x.g, words: queryWords(q.Text), whole: squeezed(q.Text), saturated: saturated()}
	s.expand(x)
	s.meanLength = x.meanLength
	s.best = top.New(q.Limit, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return x.g.Compare(a.Node, b.Node)
	})
	x.segments(s.scan)
	return s.best.Sorted(), s.total
}

// Unmatched returns the words of a text that occur nowhere in the project, nor by meaning through a synonym.
func (x *Index) Unmatched(text string, method Method) (words []string) {
	occurs := func(term string) bool { return x.holders(term) > 0 }
	splitWords(text, func(word string) {
		t := termOf(word)
		if t == "" || len(words) == MaxWords || IsFiller(word) || slices.Contains(words, word) || occurs(t) {
			return
		}
		if method == ByWords || !slices.ContainsFunc(related()[t], occurs) {
			words = append(words, word)
		}
	})
	return words
}

// IsFiller tells whether a word is too common in English to be the subject of a question.
func IsFiller(word string) bool { return fillers()[strings.ToLower(word)] }

// queryWords returns the distinct terms of a text, without its fillers unless it has nothing else.
func queryWords(text string) []string {
	var words, fillerWords []string
	add := func(list *[]string, term string) {
		if term != "" && len(*list) < MaxWords && !slices.Contains(*list, term) {
			*list = append(*list, term)
		}
	}
	for token := range strings.FieldsSeq(text) {
		if IsFiller(strings.Trim(token, "?!.,;:")) {
			add(&fillerWords, termOf(strings.Trim(token, "?!.,;:")))
			continue
		}
		splitWords(token, func(word string) { add(&words, termOf(word)) })
		for name := range strings.SplitSeq(token, ".") {
			add(&words, joined(name))
		}
	}
	if words == nil {
		return fillerWords
	}
	return words
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

type search struct {
	Query
	g          *snapshot.Graph
	words      []string
	whole      string
	terms      []term
	norm       float64
	meanLength float64
	// ceiling is above any score by words.
	ceiling   float64
	saturated *[maxCount + 1]float64
	best      *top.List[Hit]
	// known counts the words that have a term, and total the nodes that fit.
	known, total int
}

// expand finds the indexed terms for each word, keeping those of one word together.
func (s *search) expand(x *Index) {
	for i, word := range s.words {
		own, heaviest := rarity(x.holders(word), x.size), 0.0
		add := func(text string, weight float64) {
			if holders := x.holders(text); holders > 0 && (text == word || !slices.Contains(s.words, text)) {
				// A rare stand-in for a common word must not outweigh the word.
				r := rarity(holders, x.size)
				s.terms = append(s.terms, term{text: text, word: i, weight: weight * min(r, own)})
				heaviest = max(heaviest, weight*min(r, own))
			}
		}
		add(word, 1)
		if s.Method == ByMeaning {
			for _, synonym := range related()[word] {
				add(synonym, synonymWeight)
			}
			for length := shortestPrefix; length < len(word); length++ {
				add(word[:length], abbreviationWeight)
			}
		}
		s.norm = math.Hypot(s.norm, heaviest)
		s.ceiling += heaviest * (bm25Saturation + 1)
		if heaviest > 0 {
			s.known++
		}
	}
}

// scan merges the terms' postings, one document at a time.
func (s *search) scan(seg *segment, outdated func(int) bool) {
	cursors, at := make([]postings, len(s.terms)), exhausted
	for i, t := range s.terms {
		_, cursors[i] = seg.find(t.text)
		cursors[i].next()
		at = min(at, cursors[i].document)
	}
	for at != exhausted {
		d := seg.document(at)
		next, sum, fits, word, ofWord := exhausted, 0.0, 0, -1, 0.0
		inName := false
		for i := range cursors {
			if c, t := &cursors[i], &s.terms[i]; c.document == at {
				if t.word != word {
					sum, fits, word, ofWord = sum+ofWord, fits+1, t.word, 0
				}
				ofWord = max(ofWord, s.termScore(t, c.count, &d))
				inName = inName || c.inName
				c.next()
			}
			next = min(next, cursors[i].document)
		}
		isLive := !outdated(at)
		at = next
		if isLive && (s.Accept == nil || s.Accept(d.id)) {
			s.total++
			s.offer(d.id, (sum+ofWord)*d.prior, fits, inName)
		}
	}
}

func (s *search) termScore(t *term, count int, d *document) float64 {
	if s.Method == ByMeaning {
		return t.weight * s.saturated[count] / (d.norm * s.norm)
	}
	return t.weight * saturate(float64(count), d.length/s.meanLength, bm25Saturation, bm25Length)
}

// offer favours the nodes that fit more of the words. A node whose whole name is the query outranks any that only holds its words.
func (s *search) offer(id snapshot.NodeID, score float64, fits int, inName bool) {
	score *= math.Sqrt(float64(fits) / float64(len(s.words)))
	if s.Method == ByWords && inName && fits == s.known && strings.EqualFold(s.g.Name(id), s.whole) {
		score += s.ceiling * float64(nameStanding(s.g, id, s.whole))
	}
	if bound, _ := s.best.Bound(); score >= bound.Score {
		s.best.Add(Hit{id, score})
	}
}

// nameStanding orders the nodes that have a name, letter case aside: the project's code before its tests, settings and documents,
// then the very spelling, then types before functions before values.
func nameStanding(g *snapshot.Graph, id snapshot.NodeID, name string) (standing int) {
	label := g.Label(id)
	state, _ := g.FileState(g.File(id))
	if isCode := label.IsType() || label.IsCallable() || state.Tier == graph.Typed; isCode && !g.Flags(id).Has(query.Secondary) {
		standing += 6
	}
	if g.Name(id) == name {
		standing += 3
	}
	switch {
	case standing == 0:
	case label.IsType():
		standing += 2
	case label.IsCallable():
		standing++
	}
	return standing
}

// priorOf is how likely a node is to be what a search is after, from 0 to 1, whatever the words:
// definitions come before data, and before tests and generated code.
func priorOf(g *snapshot.Graph, id snapshot.NodeID) float64 {
	prior := 0.45
	switch label := g.Label(id); {
	case label.IsCallable() || label == graph.Memory:
		prior = 1
	case label.IsType() || label == graph.Route || label == graph.Table || label == graph.View || label == graph.Model:
		prior = 0.85
	}
	if g.Flags(id).Has(graph.Test | graph.Generated | graph.Vendored) {
		prior *= 0.3
	}
	return prior
}
