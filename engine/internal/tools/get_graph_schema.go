package tools

import (
	"iter"
	"maps"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/traces"
)

type projectArgs struct {
	Project string `arg:"project"`
}

func init() {
	register(Tool{
		Name: "get_graph_schema", Profiles: []Profile{Default, Analysis}, PipesJSON: true,
		Description: "Node labels and edge types, with counts and properties, for writing Cypher.",
		Details:     "`on_demand` lists the edge types that are computed when a question first needs them, and so are not counted.",
	}, getGraphSchema)
}

func getGraphSchema(c *call, args projectArgs) (*object, error) {
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	g, err := c.layered(view, traces.Calls, graph.Memory)
	if err != nil {
		return nil, err
	}
	schema, counts := snapshot.Memo(g, schemaKey{}, func() *propertySets { return readPropertySets(g) }), g.EdgeCounts()
	answer, common := newObject(), []string(nil)
	if !c.json {
		common = []string{"name", "qualified_name", "label", "file_path", "start_line", "end_line"}
		answer.set("every_node", common)
	}
	labels, types := newRecords("label", "count", "properties"), newRecords("type", "count", "properties")
	for label := range graph.LabelCount {
		if count := g.LabelCount(label); count > 0 {
			labels.add(label.String(), count, schema.labels[label].except(common))
		}
	}
	var onDemand []string
	for kind := range graph.EdgeTypeCount {
		if counts[kind] > 0 {
			types.add(kind.String(), counts[kind], schema.types[kind].except(nil))
		} else if slices.ContainsFunc(layers, func(l layer) bool { return l.edges.Has(kind) }) {
			onDemand = append(onDemand, kind.String())
		}
	}
	present := c.hasDecisions(view.Project)
	answer.set("node_labels", labels).set("edge_types", types).setIf("on_demand", onDemand).set("adr_present", present)
	if !present && c.json {
		answer.set("adr_hint", "manage_adr with mode=update records this project's architecture decisions")
	}
	return answer, nil
}

type schemaKey struct{}

type propertySets struct {
	labels [graph.LabelCount]propertySet
	types  [graph.EdgeTypeCount]propertySet
}

// propertySet gathers property names from the first nodes or edges of a kind, and from a spread of the rest.
type propertySet struct {
	names map[string]any
	seen  int
}

func (s *propertySet) sampled() bool {
	const all, stride = 5000, 61
	s.seen++
	return s.seen <= all || s.seen%stride == 0
}

func (s *propertySet) add(properties iter.Seq2[string, any]) {
	if s.names == nil {
		s.names = map[string]any{}
	}
	for name := range properties {
		s.names[name] = nil
	}
}

func (s *propertySet) except(common []string) []string {
	names := slices.AppendSeq([]string{}, maps.Keys(s.names))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(common, name) })
}

func readPropertySets(g *snapshot.Graph) *propertySets {
	sets := new(propertySets)
	for id := range g.Nodes() {
		if set := &sets.labels[g.Label(id)]; set.sampled() {
			set.add(g.Properties(id))
		}
		for e := range g.Out(id, snapshot.AnyEdge) {
			if set := &sets.types[e.Type]; set.sampled() {
				set.add(g.EdgeProperties(e))
			}
		}
	}
	return sets
}
