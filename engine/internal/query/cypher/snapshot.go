package cypher

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// FromSnapshot lets queries read a snapshot. The computed properties are worked out only for a query that names them.
func FromSnapshot(g *snapshot.Graph, computed map[string]func(snapshot.NodeID) any) Graph {
	return &snapshotGraph{g, computed}
}

type snapshotGraph struct {
	g        *snapshot.Graph
	computed map[string]func(snapshot.NodeID) any
}

func asNodes(ids iter.Seq[snapshot.NodeID]) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		ids(func(id snapshot.NodeID) bool { return yield(Node(id)) })
	}
}

func (s *snapshotGraph) NodeLimit() int           { return s.g.Limit() }
func (s *snapshotGraph) AllNodes() iter.Seq[Node] { return asNodes(s.g.Nodes()) }

func (s *snapshotGraph) Labelled(name string) (iter.Seq[Node], int) {
	label, ok := graph.ParseLabel(name)
	if !ok {
		return slices.Values([]Node{}), 0
	}
	return asNodes(s.g.WithLabel(label)), s.g.LabelCount(label)
}

func (s *snapshotGraph) HasLabel(name string) func(Node) bool {
	label, ok := graph.ParseLabel(name)
	return func(n Node) bool { return ok && s.g.Label(snapshot.NodeID(n)) == label }
}

func (s *snapshotGraph) Labels(n Node) []string {
	return []string{s.g.Label(snapshot.NodeID(n)).String()}
}

func (s *snapshotGraph) Index(key string) func(string) []Node {
	switch key {
	case "name":
		return func(name string) []Node { return slices.Collect(asNodes(slices.Values(s.g.Named(name)))) }
	case "qualified_name":
		return s.qualified
	case "file_path":
		return func(path string) []Node { return s.byFile()[path] }
	}
	return nil
}

// qualified first tries the names that the qualified name ends with, which finds every symbol without a scan.
func (s *snapshotGraph) qualified(name string) []Node {
	matches := func(id snapshot.NodeID) bool { return s.g.QualifiedName(id) == name }
	suffix, _, _ := strings.Cut(name, snapshot.TwinMark)
	for more := true; more; _, suffix, more = strings.Cut(suffix, ".") {
		named := s.g.Named(suffix)
		if i := slices.IndexFunc(named, matches); i >= 0 {
			return []Node{Node(named[i])}
		}
	}
	for id := range s.g.Nodes() {
		if strings.Contains(name, s.g.Qualifier(id)) && matches(id) {
			return []Node{Node(id)}
		}
	}
	return nil
}

type byFileKey struct{}

func (s *snapshotGraph) byFile() map[string][]Node {
	return snapshot.Memo(s.g, byFileKey{}, func() map[string][]Node {
		nodes := map[string][]Node{}
		for id := range s.g.Nodes() {
			file := s.g.File(id)
			nodes[file] = append(nodes[file], Node(id))
		}
		return nodes
	})
}

func (s *snapshotGraph) NodeProperty(key string) func(Node) Value {
	if compute := s.computed[key]; compute != nil {
		return func(n Node) Value { return fromStored(compute(snapshot.NodeID(n))) }
	}
	return func(n Node) Value { return fromStored(s.g.Property(snapshot.NodeID(n), key)) }
}

func (s *snapshotGraph) NodeProperties(n Node) map[string]Value {
	return storedMap(s.g.Properties(snapshot.NodeID(n)))
}

func (s *snapshotGraph) Follow(names []string) func([]Relationship, Node, bool) []Relationship {
	var types snapshot.EdgeTypes
	if len(names) == 0 {
		types = snapshot.AnyEdge
	}
	for _, name := range names {
		if t, ok := graph.ParseEdgeType(name); ok {
			types |= snapshot.Types(t)
		}
	}
	return func(list []Relationship, n Node, reaching bool) []Relationship {
		return s.follow(list, n, reaching, types)
	}
}

func (s *snapshotGraph) follow(list []Relationship, n Node, reaching bool, types snapshot.EdgeTypes) []Relationship {
	if reaching {
		for e := range s.g.In(snapshot.NodeID(n), types) {
			list = append(list, Relationship{uint32(e.ID), Node(e.From), n})
		}
		return list
	}
	for e := range s.g.Out(snapshot.NodeID(n), types) {
		list = append(list, Relationship{uint32(e.ID), n, Node(e.To)})
	}
	return list
}

func (s *snapshotGraph) edge(r Relationship) snapshot.Edge { return s.g.Edge(snapshot.EdgeID(r.ID)) }
func (s *snapshotGraph) Type(r Relationship) string        { return s.edge(r).Type.String() }

func (s *snapshotGraph) RelationshipProperty(r Relationship, key string) Value {
	return fromStored(s.g.EdgeProperty(s.edge(r), key))
}

func (s *snapshotGraph) RelationshipProperties(r Relationship) map[string]Value {
	return storedMap(s.g.EdgeProperties(s.edge(r)))
}

func (s *snapshotGraph) KnownLabels() []string { return graph.LabelNames() }
func (s *snapshotGraph) KnownTypes() []string  { return graph.EdgeTypeNames() }

type knownKeysKey struct{}

func (s *snapshotGraph) KnownKeys() []string {
	stored := snapshot.Memo(s.g, knownKeysKey{}, s.storedKeys)
	return slices.Concat(stored, slices.Sorted(maps.Keys(s.computed)))
}

// storedKeys asks for the derived properties of just one node of each label, and one edge of each type and evidence.
func (s *snapshotGraph) storedKeys() []string {
	keys := map[string]bool{}
	add := func(properties iter.Seq2[string, any]) {
		for key := range properties {
			keys[key] = true
		}
	}
	var seenLabel [graph.LabelCount]bool
	for id := range s.g.Nodes() {
		if label := s.g.Label(id); !seenLabel[label] {
			seenLabel[label] = true
			add(s.g.Properties(id))
		}
		add(s.g.Props(id).All())
	}
	var seenEvidence [graph.EdgeTypeCount]uint32
	for e := range s.g.Edges(snapshot.AnyEdge) {
		if bit := uint32(1) << e.Evidence; seenEvidence[e.Type]&bit == 0 {
			seenEvidence[e.Type] |= bit
			add(s.g.EdgeProperties(e))
		}
		add(e.Props.All())
	}
	return slices.Sorted(maps.Keys(keys))
}

func storedMap(properties iter.Seq2[string, any]) map[string]Value {
	values := map[string]Value{}
	for key, value := range properties {
		values[key] = fromStored(value)
	}
	return values
}

func fromStored(stored any) Value {
	switch v := stored.(type) {
	case int:
		return int64(v)
	case []string:
		return listOf(v)
	case []int:
		return mapped(v, func(n int) Value { return int64(n) })
	}
	return stored
}
