package localize

import (
	"math"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/localize"
)

const (
	// penalty pulls the weights toward 0, so that a clue counts only as far as many reports bear it out.
	penalty = 0.6
	// leastWeight is the floor for evidence, which is held there by a far higher penalty.
	leastWeight, floorPenalty = 0.1, 2000
)

// choice is some candidates, of which those at the positions in right should have come first.
type choice struct {
	candidates []localize.Candidate
	right      []int
}

// fit finds the weights under which the right files, and the right functions within them, are likeliest.
func fit(examples []example, start *localize.Weights) *localize.Weights {
	var files, symbols []choice
	for _, e := range examples {
		at := e.rightFile()
		if at < 0 {
			continue
		}
		files = append(files, choice{e.Files, []int{at}})
		within := choice{candidates: e.Files[at].Symbols}
		for i, symbol := range within.candidates {
			if slices.Contains(e.Functions, symbol.Node) {
				within.right = append(within.right, i)
			}
		}
		if within.right != nil {
			symbols = append(symbols, within)
		}
	}
	return &localize.Weights{File: regress(files, start.File), Symbol: regress(symbols, start.Symbol)}
}

type matrix [localize.ClueCount]localize.Vector

// regress is a conditional logistic regression by Newton's method. Its loss is convex, so the start only saves steps.
func regress(choices []choice, weights localize.Vector) localize.Vector {
	const mostSteps, settled = 50, 0.01
	for range mostSteps {
		var slope localize.Vector
		var curvature matrix
		for i := range slope {
			slope[i], curvature[i][i] = 2*penalty*weights[i], 2*penalty
			if localize.Clue(i).IsEvidence() && weights[i] < leastWeight {
				slope[i] += 2 * floorPenalty * (weights[i] - leastWeight)
				curvature[i][i] += 2 * floorPenalty
			}
		}
		for _, c := range choices {
			c.addDerivatives(&weights, &slope, &curvature)
		}
		step := solve(&curvature, slope)
		longest := max(slices.Max(step[:]), -slices.Min(step[:]))
		for i := range weights {
			// A long step could overshoot.
			weights[i] -= step[i] / max(1, 2*longest)
		}
		if longest < settled {
			break
		}
	}
	return weights
}

func (c choice) addDerivatives(weights, slope *localize.Vector, curvature *matrix) {
	chances := localize.Chances(c.candidates, weights)
	var mean localize.Vector
	for i, chance := range chances {
		for clue, strength := range &c.candidates[i].Clues {
			mean[clue] += chance * strength
		}
	}
	for _, at := range c.right {
		for clue, strength := range &c.candidates[at].Clues {
			slope[clue] += (mean[clue] - strength) / float64(len(c.right))
		}
	}
	const negligible = 0.002
	for i, chance := range chances {
		if chance < negligible {
			continue
		}
		clues := &c.candidates[i].Clues
		for row := range mean {
			scale := chance * (clues[row] - mean[row])
			for column := range mean {
				curvature[row][column] += scale * (clues[column] - mean[column])
			}
		}
	}
}

// solve is Gauss-Jordan elimination, which needs no pivoting as the matrix is positive definite.
func solve(m *matrix, v localize.Vector) localize.Vector {
	for pivot := range v {
		for row := range v {
			if factor := m[row][pivot] / m[pivot][pivot]; row != pivot && math.Abs(factor) > 0 {
				for column := range v {
					m[row][column] -= factor * m[pivot][column]
				}
				v[row] -= factor * v[pivot]
			}
		}
	}
	for i := range v {
		v[i] /= m[i][i]
	}
	return v
}
