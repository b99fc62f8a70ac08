package snapshot

import (
	"cmp"
	"slices"
)

// UnprovenCall is a call whose target is not known.
type UnprovenCall struct {
	Site
	Name string
}

// UnprovenIn returns those that some definitions make, by file and line.
func (g *Graph) UnprovenIn(callers map[NodeID]bool) (calls []UnprovenCall) {
	for _, call := range g.base.unproven {
		if callers[call.from] && !g.overlay.masks(call.unit) {
			calls = append(calls, UnprovenCall{Site{call.from, int(call.line)}, g.base.text(call.name)})
		}
	}
	for _, unit := range g.overlay.units {
		for _, call := range unit.Unproven {
			if from, ok := g.ByID(call.From); ok && callers[from] {
				calls = append(calls, UnprovenCall{Site{from, call.Line}, call.Name})
			}
		}
	}
	slices.SortFunc(calls, func(a, b UnprovenCall) int {
		return cmp.Or(g.Compare(a.From, b.From), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return slices.Compact(calls)
}
