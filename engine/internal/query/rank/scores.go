package rank

import (
	"cmp"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/top"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
)

const pageSize = 512

// Scores gives a positive number to some of a graph's nodes. It is as quick as an array, and takes room only where it is used.
type Scores struct {
	pages []*[pageSize]float32
	// Nodes are those with a score, in the order in which they got one.
	Nodes []snapshot.NodeID
}

// Of is 0 for a node that has no score.
func (s *Scores) Of(id snapshot.NodeID) float64 {
	if page := int(id / pageSize); page < len(s.pages) && s.pages[page] != nil {
		return float64(s.pages[page][id%pageSize])
	}
	return 0
}

// Add adds to a node's score.
func (s *Scores) Add(id snapshot.NodeID, amount float64) {
	if float32(amount) <= 0 {
		return
	}
	page := int(id / pageSize)
	for page >= len(s.pages) {
		s.pages = append(s.pages, nil)
	}
	if s.pages[page] == nil {
		s.pages[page] = new([pageSize]float32)
	}
	score := &s.pages[page][id%pageSize]
	if *score == 0 {
		s.Nodes = append(s.Nodes, id)
	}
	*score += float32(amount)
}

// Raise makes a node's score at least so high.
func (s *Scores) Raise(id snapshot.NodeID, least float64) { s.Add(id, least-s.Of(id)) }

// Best returns the highest scores among the accepted nodes.
func (s *Scores) Best(g *snapshot.Graph, limit int, accept func(snapshot.NodeID) bool) []Hit {
	best := top.New(limit, func(a, b Hit) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return g.Compare(a.Node, b.Node)
	})
	for _, id := range s.Nodes {
		if bound, _ := best.Bound(); s.Of(id) >= bound.Score && accept(id) {
			best.Add(Hit{id, s.Of(id)})
		}
	}
	return best.Sorted()
}
