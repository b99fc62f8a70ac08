package selection

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestArrivingAgreesWithAWalkFromEachStart(t *testing.T) {
	random, outcomes := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for round := range 200 {
		n := network{size: 20}
		if round%50 == 0 {
			n.size = 3 * batchSize
		}
		pick := func() vertex { return vertex(random.Int32N(n.size)) }
		for range n.size {
			n.link(pick(), pick(), Proven)
			n.linkIf(pick(), pick(), pick(), Proven)
		}
		n.seal()
		targets := []target{{vertex: pick()}, {vertex: pick()}}
		starts := make([]vertex, n.size)
		for i := range starts {
			starts[i] = vertex(i)
		}
		for start, got := range n.arriving(starts, targets) {
			seen := make([]bool, n.size)
			seen[start] = true
			for grows := true; grows; {
				grows = false
				for _, a := range n.arcs {
					if seen[a.from] && (a.guard == none || seen[a.guard]) && !seen[a.to] {
						seen[a.to], grows = true, true
					}
				}
			}
			if want := slices.ContainsFunc(targets, func(to target) bool { return seen[to.vertex] }); got != want {
				t.Fatalf("round %d: start %d arrives: %v, want %v", round, start, got, want)
			}
			outcomes[got]++
		}
	}
	if len(outcomes) != 2 {
		t.Errorf("outcomes: %v", outcomes)
	}
}
