package query

import (
	"iter"
	"maps"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// SchemaOf reads a graph's schema once.
func SchemaOf(g *snapshot.Graph) *Schema {
	return snapshot.Memo(g, schemaKey{}, func() *Schema { return readSchema(g) })
}

type schemaKey struct{}

// Schema has the properties of each label and edge type of a graph.
type Schema struct {
	Labels [graph.LabelCount]PropertySet
	Types  [graph.EdgeTypeCount]PropertySet
}

// PropertySet gathers property names from the first nodes or edges of a kind, and from a spread of the rest.
type PropertySet struct {
	names map[string]any
	seen  int
}

func (s *PropertySet) sampled() bool {
	const all, stride = 5000, 61
	s.seen++
	return s.seen <= all || s.seen%stride == 0
}

func (s *PropertySet) add(properties iter.Seq2[string, any]) {
	if s.names == nil {
		s.names = map[string]any{}
	}
	for name := range properties {
		s.names[name] = nil
	}
}

// Except returns the names in order, without the given ones.
func (s *PropertySet) Except(common []string) []string {
	names := slices.AppendSeq([]string{}, maps.Keys(s.names))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(common, name) })
}

func readSchema(g *snapshot.Graph) *Schema {
	sets := new(Schema)
	for id := range g.Nodes() {
		if set := &sets.Labels[g.Label(id)]; set.sampled() {
			set.add(g.Properties(id))
		}
		for e := range g.Out(id, snapshot.AnyEdge) {
			if set := &sets.Types[e.Type]; set.sampled() {
				set.add(g.EdgeProperties(e))
			}
		}
	}
	return sets
}
