package joins

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// sent is a signal with the path of its file.
type sent struct {
	graph.Signal
	file string
}

func (s sent) has(flag string) bool {
	value := s.Props.Get(flag)
	return value != nil && value != false
}

func testsLast(signals []sent) []sent {
	tests := slices.DeleteFunc(slices.Clone(signals), func(s sent) bool { return !s.has("test") })
	return append(slices.DeleteFunc(signals, func(s sent) bool { return s.has("test") }), tests...)
}

func signalsOf(in Input, kind string) (signals []sent) {
	for file, signal := range in.Signals {
		if signal.Kind == kind {
			signals = append(signals, sent{signal, file})
		}
	}
	return signals
}

// sharedNodes adds to a unit the nodes that several files have a part in, and the edges to them, each once.
type sharedNodes struct {
	unit  *graph.Unit
	nodes map[graph.ID]int
	edges map[edgeKey]int
}

type edgeKey struct {
	from, to graph.ID
	kind     graph.EdgeType
}

func newSharedNodes(unit *graph.Unit) *sharedNodes {
	return &sharedNodes{unit, map[graph.ID]int{}, map[edgeKey]int{}}
}

// node gives the ID of the node whose qualified name is leaf. It stands where the first signal outside tests does.
func (n *sharedNodes) node(label graph.Label, name, leaf string, at sent, props graph.Props) graph.ID {
	node := graph.Node{
		ID: graph.NamedID(label, leaf), Label: label, Flags: graph.Unprefixed, Name: name, Leaf: leaf,
		File: at.file, StartLine: at.Line, EndLine: at.Line, Props: props,
	}
	if at.has("test") {
		node.Flags |= graph.Test
	}
	return n.addNode(node)
}

// addNode keeps the first node of an ID, unless that is a test's and this one is not.
func (n *sharedNodes) addNode(node graph.Node) graph.ID {
	if known, ok := n.nodes[node.ID]; !ok {
		n.nodes[node.ID] = len(n.unit.Nodes)
		n.unit.Nodes = append(n.unit.Nodes, node)
	} else if n.unit.Nodes[known].Flags.Has(graph.Test) && !node.Flags.Has(graph.Test) {
		n.unit.Nodes[known] = node
	}
	return node.ID
}

// link joins a signal's sender to a node.
func (n *sharedNodes) link(from sent, to graph.ID, kind graph.EdgeType, props graph.Props) {
	line := from.Line
	if from.has("elsewhere") {
		line = 0 // an edge's line is in its source's file
	}
	n.add(graph.Edge{From: from.From, To: to, Type: kind, Line: line, Props: props})
}

func (n *sharedNodes) add(edge graph.Edge) {
	key := edgeKey{edge.From, edge.To, edge.Type}
	if _, known := n.edges[key]; !known {
		n.edges[key] = len(n.unit.Edges)
		n.unit.Edges = append(n.unit.Edges, edge)
	}
}

// inOrderOfRole puts schemas first and users last, so that a node stands where it is best described.
func inOrderOfRole(signals []sent) []sent {
	byRole := map[string][]sent{}
	for _, s := range signals {
		role := s.Props.Text("role")
		byRole[role] = append(byRole[role], s)
	}
	return slices.Concat(byRole[graph.Declares], byRole[graph.Serves], byRole[graph.Uses])
}
