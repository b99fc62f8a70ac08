package rank

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const (
	// Each method offers this many candidates more than are asked for.
	spareCandidates = 120
	// The best few candidates pass a share of their score to their neighbours.
	seeds          = 12
	neighbourShare = 0.22
	// A node with more neighbours than this says little about any of them.
	hubDegree  = 200
	usageBoost = 0.06
	// A body of this many lines has its full weight, and a one-liner has leastSubstance of it.
	substantialLines = 40
	leastSubstance   = 0.4
	// A node in the file that fits best as a whole gains this much.
	topicBoost = 0.5
	dataShare  = 0.6
)

// Related are the edge types along which relevance spreads.
var Related = snapshot.Types(graph.Calls, graph.CallReference, graph.DefinesMethod, graph.Inherits, graph.Implements, graph.Override,
	graph.Handles, graph.HTTPCalls, graph.Mentions)

// Recall blends words, meaning and the graph: a node gains from having a body, from being used, and from lying
// beside other good fits. The nodes that the text names outright come first. Scores run from 0 to 1.
func (x *Index) Recall(text string, named []snapshot.NodeID, limit int) []Hit {
	scores := map[snapshot.NodeID]float64{}
	for _, method := range []Method{ByWords, ByMeaning} {
		hits, _ := x.Search(Query{Text: text, Method: method, Limit: limit + spareCandidates})
		for _, hit := range hits {
			scores[hit.Node] += hit.Score / hits[0].Score / 2 * x.substance(hit.Node)
		}
	}
	if first, _, _ := strings.Cut(strings.TrimSpace(text), " "); strings.EqualFold(first, "how") {
		x.favourBehaviour(scores)
	}
	x.favourTopicalFiles(scores)
	for _, id := range named {
		scores[id] += 2.5
	}
	x.spread(scores)
	for id := range scores {
		scores[id] *= 1 + usageBoost*math.Log1p(float64(x.users(id)))
	}
	hits := x.ordered(scores)
	hits = hits[:min(limit, len(hits))]
	for i := range slices.Backward(hits) {
		hits[i].Score /= hits[0].Score
	}
	return hits
}

// substance offsets the scores' liking for short nodes: a getter seldom explains how something works.
func (x *Index) substance(id snapshot.NodeID) float64 {
	if x.g.StartLine(id) == 0 {
		return 1
	}
	if x.g.Label(id).IsContainer() {
		return leastSubstance
	}
	lines := float64(x.g.EndLine(id) - x.g.StartLine(id) + 1)
	return leastSubstance + (1-leastSubstance)*min(1, math.Log(lines)/math.Log(substantialLines))
}

// favourBehaviour is for a question about how something is done, which a type or a value seldom answers.
func (x *Index) favourBehaviour(scores map[snapshot.NodeID]float64) {
	for id := range scores {
		if label := x.g.Label(id); label.IsType() || label == graph.Variable || label == graph.Field || x.g.Flags(id).Has(graph.Abstract) {
			scores[id] *= dataShare
		}
	}
}

func (x *Index) favourTopicalFiles(scores map[snapshot.NodeID]float64) {
	hits, ofFile, best := x.ordered(scores), map[string]float64{}, 0.0
	for _, hit := range hits {
		file := x.g.File(hit.Node)
		ofFile[file] += hit.Score * hit.Score
		best = max(best, ofFile[file])
	}
	for _, hit := range hits {
		share := ofFile[x.g.File(hit.Node)] / best
		if x.g.Label(hit.Node) == graph.Memory {
			share = 1
		}
		scores[hit.Node] *= 1 + topicBoost*share
	}
}

func (x *Index) ordered(scores map[snapshot.NodeID]float64) (hits []Hit) {
	for id, score := range scores {
		hits = append(hits, Hit{id, score})
	}
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), x.g.Compare(a.Node, b.Node)) })
	return hits
}

// spread gives each neighbour of the seeds a share of the best of them, and half as much of each further one.
func (x *Index) spread(scores map[snapshot.NodeID]float64) {
	best, shares := x.ordered(scores), map[snapshot.NodeID]float64{}
	for _, seed := range best[:min(seeds, len(best))] {
		neighbours := x.neighbours(seed.Node)
		for id := range neighbours {
			if len(neighbours) > hubDegree && scores[id] == 0 {
				continue
			}
			shares[id] = cmp.Or(shares[id]/2, neighbourShare)
			scores[id] += shares[id] * min(1, seed.Score) * priorOf(x.g, id) * x.substance(id)
		}
	}
}

func (x *Index) neighbours(id snapshot.NodeID) map[snapshot.NodeID]bool {
	found := map[snapshot.NodeID]bool{}
	for e := range x.g.Out(id, Related) {
		found[e.To] = true
	}
	for e := range x.g.In(id, Related) {
		found[e.From] = true
	}
	maps.DeleteFunc(found, func(other snapshot.NodeID, _ bool) bool { return other == id || x.g.Label(other).IsContainer() })
	return found
}

func (x *Index) users(id snapshot.NodeID) (count int) {
	for e := range x.g.In(id, Related&^snapshot.Types(graph.DefinesMethod)) {
		if !x.g.Flags(e.From).Has(graph.Test) {
			count++
		}
	}
	return count
}
