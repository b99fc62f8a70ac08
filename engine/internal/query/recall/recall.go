// Package recall answers a question or a bug report in one step: the code that fits it, how that code is joined,
// and its lines that matter.
package recall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/localize"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const (
	// An answer is doubtful if its first hits hold less than this share of the title's words.
	leastCoverage = 0.35
	coveringHits  = 3
	// A test, document, setting or memory is shown beside a report's hits if it fits this share as well as the best node.
	leastRelatedFit = 0.6
)

// Request is a text to find the code for.
type Request struct {
	Text  string
	Limit int
	// Named are the nodes that a question names outright.
	Named []snapshot.NodeID
}

// Doubt is the reason not to trust an answer.
type Doubt int

// The doubts.
const (
	NoDoubt Doubt = iota
	// PoorFit says that the hits have few of the words that were asked for.
	PoorFit
	// CloseCall says that many files fit a report about equally well.
	CloseCall
)

// Result is what was found. Its hits come best first, and score from 0 to 1.
type Result struct {
	Hits  []rank.Hit
	Doubt Doubt
	// Related are the test and the document or setting that fit a report best, and Memories those that fit or that name a hit.
	Related, Memories []snapshot.NodeID

	project localize.Project
	g       *snapshot.Graph
	terms   rank.Bag
}

// IsReport tells a text that describes a fault or a wish from a question or a few words to look up.
func IsReport(text string) bool {
	const mostKeywords, longestQuestion = 5, 30
	text = strings.TrimSpace(text)
	words := strings.Fields(text)
	switch {
	case len(words) > longestQuestion || strings.Contains(text, "\n"):
		return true
	case len(words) <= mostKeywords || strings.HasSuffix(text, "?"):
		return false
	}
	openings := strings.Fields("how what where which who why show find list explain describe")
	return !slices.Contains(openings, strings.ToLower(words[0]))
}

// Find ranks the project's nodes. Only a report uses the project's history.
func Find(p localize.Project, request Request) *Result {
	r := &Result{project: p, g: p.Graph}
	if !IsReport(request.Text) || !r.locate(request) {
		r.lookUp(request)
	}
	for _, hit := range r.Hits {
		r.addMemory(hit.Node)
		for e := range r.g.In(hit.Node, snapshot.Types(graph.Mentions)) {
			r.addMemory(e.From)
		}
	}
	return r
}

func (r *Result) addMemory(id snapshot.NodeID) {
	if r.g.Label(id) == graph.Memory && !slices.Contains(r.Memories, id) {
		r.Memories = append(r.Memories, id)
	}
}

func (r *Result) lookUp(request Request) {
	r.Hits, r.terms = r.project.Words.Recall(request.Text, request.Named, request.Limit), rank.Bag{}
	for _, term := range rank.Terms(request.Text) {
		r.terms[term] = 1
	}
	r.Doubt = NoDoubt
	if request.Named == nil && !r.covers(request.Text, r.nodes()) {
		r.Doubt = PoorFit
	}
}

// locate is false if no source fits, or if a document or the like is plainly what a single sentence is about.
func (r *Result) locate(request Request) bool {
	report := localize.ParseReport(request.Text)
	found := localize.Gather(r.project, report, localize.Fitted())
	r.Hits, r.terms = localize.Rank(found.Files, localize.Fitted(), request.Limit), found.Terms
	if r.Hits == nil {
		return false
	}
	switch {
	case !found.Pointed && !r.covers(report.Title, r.nodes()):
		r.Doubt = PoorFit
		isSentence := report.Title == strings.TrimSpace(request.Text)
		if isSentence && len(found.Others) > 0 && r.covers(report.Title, []snapshot.NodeID{found.Others[0].Node}) {
			return false
		}
	case r.Hits[0].Score < localize.LeastChance:
		r.Doubt = CloseCall
	}
	for i := range slices.Backward(r.Hits) {
		r.Hits[i].Node = cmp.Or(found.Inner[r.Hits[i].Node], r.Hits[i].Node)
		r.Hits[i].Score /= r.Hits[0].Score
	}
	r.addRelated(found.Others)
	return true
}

func (r *Result) addRelated(others []rank.Hit) {
	isTest := func(id snapshot.NodeID) bool { return r.g.Flags(id).Has(graph.Test) }
	for _, other := range others {
		isSameKind := func(id snapshot.NodeID) bool { return isTest(id) == isTest(other.Node) }
		switch {
		case other.Score < leastRelatedFit:
		case r.g.Label(other.Node) == graph.Memory:
			r.addMemory(other.Node)
		case !slices.ContainsFunc(r.Related, isSameKind):
			r.Related = append(r.Related, other.Node)
		}
	}
}

func (r *Result) covers(text string, ids []snapshot.NodeID) bool {
	return r.project.Words.Coverage(text, ids[:min(len(ids), coveringHits)]) >= leastCoverage
}

func (r *Result) nodes() []snapshot.NodeID {
	ids := make([]snapshot.NodeID, len(r.Hits))
	for i, hit := range r.Hits {
		ids[i] = hit.Node
	}
	return ids
}
