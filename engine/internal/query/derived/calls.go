package derived

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/network"
)

// CallFacts are the properties of functions that follow from all that they call. Both are indexed by NodeID.
type CallFacts struct {
	// Recursive says that a function calls itself, directly or through others.
	Recursive []bool
	// LoopDepth is the deepest nesting of loops through calls. A call inside any loop counts as inside
	// its function's deepest, and recursion adds nothing.
	LoopDepth []int32
}

type callFactsKey struct{}

// Calls returns a graph's CallFacts.
func Calls(g *snapshot.Graph) *CallFacts {
	return snapshot.Memo(g, callFactsKey{}, func() *CallFacts {
		calls := snapshot.Types(graph.Calls)
		callees := make(network.Directed, g.Limit())
		for e := range g.Edges(calls) {
			callees[e.From] = append(callees[e.From], int32(e.To))
		}
		f := &CallFacts{make([]bool, g.Limit()), make([]int32, g.Limit())}
		componentOf := make([]int32, g.Limit())
		for number, component := range callees.Components() {
			for _, member := range component {
				componentOf[member] = int32(number)
			}
			f.settle(g, component, func(id snapshot.NodeID) bool { return componentOf[id] == int32(number) })
		}
		return f
	})
}

// settle relies on the components that this one calls being settled already.
func (f *CallFacts) settle(g *snapshot.Graph, component []int32, inside func(snapshot.NodeID) bool) {
	var deepest int32
	for _, member := range component {
		id := snapshot.NodeID(member)
		if !g.Alive(id) {
			continue
		}
		own := int32(g.Props(id).Int("loop_depth"))
		deepest = max(deepest, own)
		for e := range g.Out(id, snapshot.Types(graph.Calls)) {
			switch {
			case inside(e.To):
				f.Recursive[id] = true
			case e.Props.Get("in_loop") != nil:
				deepest = max(deepest, own+f.LoopDepth[e.To])
			default:
				deepest = max(deepest, f.LoopDepth[e.To])
			}
		}
	}
	for _, member := range component {
		f.LoopDepth[member] = deepest
	}
}
