package localize

import (
	"math/rand/v2"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/localize"
)

func TestEarlierLine(t *testing.T) {
	// Two lines were added after line 2, line 10 was removed, and line 20 was rewritten.
	hunks := []hunk{{2, 0, 3, 2}, {10, 1, 11, 0}, {20, 1, 21, 1}}
	for line, want := range map[int]int{1: 1, 4: 2, 5: 3, 11: 9, 12: 11, 21: 20, 30: 29} {
		if got := earlierLine(hunks, line); got != want {
			t.Errorf("line %d was %d, want %d", line, got, want)
		}
	}
}

func TestRegressFindsTheWeightsThatMadeTheChoices(t *testing.T) {
	random, truth := rand.New(rand.NewPCG(1, 2)), localize.Vector{0: 2, 1: -2}
	var choices []choice
	for range 1000 {
		c := choice{candidates: make([]localize.Candidate, 2), right: []int{0}}
		for i := range c.candidates {
			c.candidates[i].Clues = localize.Vector{0: 2 * random.Float64(), 1: random.Float64() / 2}
		}
		if random.Float64() > localize.Chances(c.candidates, &truth)[0] {
			c.right[0] = 1
		}
		choices = append(choices, c)
	}
	if got := regress(choices, localize.Vector{}); got[0] < 1.6 || got[0] > 2.3 || got[1] < 0.05 || got[1] > leastWeight {
		t.Errorf("got %.2f and %.2f; want about 2, and the floor", got[0], got[1])
	}
}
