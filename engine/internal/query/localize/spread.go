package localize

import (
	"math"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const (
	// seeds is how many of the best nodes pass evidence on at each step.
	seeds    = 25
	callHops = 3
	hopShare = 0.7
)

var (
	calling    = snapshot.Types(graph.Calls, graph.CallReference, graph.Usage)
	overriding = snapshot.Types(graph.Override, graph.Inherits, graph.Implements)
)

// neighbours returns the distinct source nodes that a node's edges lead to or, with inbound, come from.
func (s *search) neighbours(id snapshot.NodeID, types snapshot.EdgeTypes, inbound bool) (ids []snapshot.NodeID) {
	if inbound {
		for e := range s.g.In(id, types) {
			ids = append(ids, e.From)
		}
	} else {
		for e := range s.g.Out(id, types) {
			ids = append(ids, e.To)
		}
	}
	ids = slices.DeleteFunc(ids, func(other snapshot.NodeID) bool { return other == id || !s.sources.has(other) })
	slices.SortFunc(ids, s.g.Compare)
	return slices.Compact(ids)
}

// pass gives the seeds' scores to their neighbours. A node with many neighbours says little about each,
// and a neighbour that everything uses is little surprise.
func (s *search) pass(from []rank.Hit, types snapshot.EdgeTypes, inbound bool, to *rank.Scores) {
	const manyUsers = 5
	for _, seed := range from {
		neighbours := s.neighbours(seed.Node, types, inbound)
		for _, id := range neighbours {
			to.Add(id, seed.Score/math.Sqrt(float64(len(neighbours)))/math.Log2(2+float64(s.users(id))/manyUsers))
		}
	}
}

// followNames goes from the public names and the frames of a report to the code behind them.
func (s *search) followNames() {
	named := s.allNamed()
	for _, id := range s.clues[innermostFrame].Nodes {
		named.Add(id, s.clues[innermostFrame].Of(id))
	}
	from := named.Best(s.g, seeds, s.sources.has)
	s.pass(from, overriding, false, s.clues[overridesNamed])
	s.pass(from, overriding, true, s.clues[overridesNamed])
	for _, seed := range slices.Clone(from) {
		for _, member := range s.neighbours(seed.Node, snapshot.Types(graph.DefinesMethod), false) {
			s.clues[memberOfNamed].Raise(member, min(1, seed.Score))
			if s.g.Flags(member).Has(graph.Constructor) {
				from = append(from, rank.Hit{Node: member, Score: seed.Score / 2})
			}
		}
	}
	for _, test := range s.tests {
		from = append(from, rank.Hit{Node: test, Score: 1})
	}
	reached, share := new(rank.Scores), 1.0
	for range callHops {
		next := new(rank.Scores)
		s.pass(from, calling, false, next)
		s.pass(from, snapshot.Types(graph.Override), true, next)
		for _, id := range next.Nodes {
			reached.Add(id, share*next.Of(id))
		}
		from, share = next.Best(s.g, seeds, s.sources.has), share*hopShare
	}
	for _, id := range reached.Nodes {
		s.clues[calledByNamed].Add(id, math.Sqrt(reached.Of(id)))
	}
}

// followFit goes from the code, tests and documents that fit the report's words to the code that they call, test and name.
func (s *search) followFit(fit *rank.Scores) {
	follow := func(clue Clue, accept func(snapshot.NodeID) bool, types snapshot.EdgeTypes, inbound bool) {
		from := fit.Best(s.g, seeds, accept)
		for i := range slices.Backward(from) {
			from[i].Score = sharpened(from[i].Score / from[0].Score)
		}
		var reached rank.Scores
		s.pass(from, types, inbound, &reached)
		s.setRelative(clue, &reached)
	}
	isSection := func(id snapshot.NodeID) bool { return s.g.Label(id) == graph.Section }
	var inFile rank.Scores
	for place, hit := range fit.Best(s.g, 2*seeds, s.sources.has) {
		inFile.Add(s.sources.fileOf(hit.Node).node, 1/float64(place+3))
	}
	s.setRelative(manyFit, &inFile)
	follow(calledByFit, s.sources.has, calling, false)
	follow(callsFit, s.sources.has, calling, true)
	follow(testedByFit, s.isTest, calling, false)
	follow(documentedByFit, isSection, snapshot.Types(graph.Mentions), false)
}

// followTestFiles goes from the files of tests that fit the report as a whole to the files that they are named for.
func (s *search) followTestFiles(fit *rank.Scores) {
	for place, test := range fit.Best(s.g, seeds, s.isTest) {
		tested := s.neighbours(test.Node, snapshot.Types(graph.TestsFile), false)
		for _, id := range tested {
			s.clues[testFileFits].Raise(id, 1/math.Sqrt(float64((place+1)*len(tested))))
		}
	}
}

// followOwners credits the methods of the types whose names fit the title.
func (s *search) followOwners() {
	isType := func(id snapshot.NodeID) bool { return s.g.Label(id).IsType() }
	for _, owner := range s.clues[titleInName].Best(s.g, 2*seeds, isType) {
		for _, member := range s.neighbours(owner.Node, snapshot.Types(graph.DefinesMethod), false) {
			s.clues[titleInOwner].Raise(member, owner.Score)
		}
	}
}

func (s *search) isTest(id snapshot.NodeID) bool {
	return s.g.Flags(id).Has(graph.Test) && !s.sources.has(id)
}

// sharpened makes a share of the best score count for much less when it is far from the best.
func sharpened(share float64) float64 { return share * share * share }
