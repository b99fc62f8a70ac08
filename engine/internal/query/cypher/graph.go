package cypher

import "iter"

// Node is a node's position in a Graph.
type Node uint32

// Relationship joins two nodes of a Graph.
type Relationship struct {
	ID       uint32
	From, To Node
}

// other is the end that n is not, or n for a loop.
func (r Relationship) other(n Node) Node {
	if r.From == n {
		return r.To
	}
	return r.From
}

// Path is a walk from Start. Its relationships may point either way.
type Path struct {
	Start         Node
	Relationships []Relationship
}

// Nodes lists the nodes that the path visits, in order.
func (p Path) Nodes() []Node {
	nodes := append(make([]Node, 0, len(p.Relationships)+1), p.Start)
	for i, r := range p.Relationships {
		nodes = append(nodes, r.other(nodes[i]))
	}
	return nodes
}

// Graph is what a query reads. The methods that return a function are called once for each place in the query,
// so that names are looked up once and not for every row.
type Graph interface {
	// NodeLimit is above every Node.
	NodeLimit() int
	AllNodes() iter.Seq[Node]
	// Labelled returns the nodes that have a label, and their number.
	Labelled(label string) (iter.Seq[Node], int)
	HasLabel(label string) func(Node) bool
	Labels(Node) []string
	// Index finds the nodes whose property is a given string. It is nil when the key has no index.
	Index(key string) func(value string) []Node
	NodeProperty(key string) func(Node) Value
	NodeProperties(Node) map[string]Value

	// Follow appends the relationships of the given types, or of any when there are none, that leave or reach a node.
	Follow(types []string) func(list []Relationship, n Node, reaching bool) []Relationship
	Type(Relationship) string
	RelationshipProperty(r Relationship, key string) Value
	RelationshipProperties(Relationship) map[string]Value

	// KnownLabels, KnownTypes and KnownKeys are the names that draw no warning. KnownKeys may be slow.
	KnownLabels() []string
	KnownTypes() []string
	KnownKeys() []string
}
