package snapshot

import (
	"iter"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var (
	commonProperties = []string{"name", "qualified_name", "label", "file_path", "start_line", "end_line"}
	symbolProperties = []string{"lines", "is_exported", "is_test", "is_entry_point", "is_generated", "is_vendored"}
	// These are stored only when they are not zero or false, but every function and method has them.
	callableCounts = []string{
		"complexity", "cognitive", "loop_count", "loop_depth", "param_count", "max_access_depth",
		"linear_scan_in_loop", "alloc_in_loop",
	}
	callableFacts = []string{"self_recursive", "recursion_in_loop", "unguarded_recursion"}
)

var flagProperties = map[string]graph.Flags{
	"is_exported": graph.Exported, "is_test": graph.Test, "is_entry_point": graph.EntryPoint,
	"is_generated": graph.Generated, "is_vendored": graph.Vendored,
}

// Property returns a node's property as users see it, or nil when it has none of that name.
func (g *Graph) Property(id NodeID, key string) any {
	switch key {
	case "name":
		return g.Name(id)
	case "qualified_name":
		return g.QualifiedName(id)
	case "label":
		return g.Label(id).String()
	case "file_path":
		return g.File(id)
	case "start_line":
		return g.StartLine(id)
	case "end_line":
		return g.EndLine(id)
	case "route_method", "route_path":
		return g.routeProperty(id, strings.TrimPrefix(key, "route_"))
	case "lines":
		if !g.hasSource(id) {
			return nil
		}
		return g.EndLine(id) - g.StartLine(id) + 1
	}
	if flag, ok := flagProperties[key]; ok && g.hasSource(id) {
		return g.Flags(id).Has(flag)
	}
	if value := g.Props(id).Get(key); value != nil || !g.Label(id).IsCallable() {
		return value
	}
	switch {
	case slices.Contains(callableCounts, key):
		return 0
	case slices.Contains(callableFacts, key):
		return false
	}
	return nil
}

// routeProperty reads the first of the routes that a node handles.
func (g *Graph) routeProperty(handler NodeID, key string) any {
	var routes []NodeID
	for e := range g.Out(handler, Types(graph.Handles)) {
		routes = append(routes, e.To)
	}
	if routes == nil {
		return nil
	}
	return g.Props(slices.MinFunc(routes, g.Compare)).Get(key)
}

func (g *Graph) hasSource(id NodeID) bool { return g.StartLine(id) > 0 }

// Properties yields all of a node's properties.
func (g *Graph) Properties(id NodeID) iter.Seq2[string, any] {
	keys := slices.Clone(commonProperties)
	if g.hasSource(id) {
		keys = append(keys, symbolProperties...)
	}
	if g.Label(id).IsCallable() {
		keys = slices.Concat(keys, callableCounts, callableFacts, []string{"route_method", "route_path"})
	}
	return properties(keys, g.Props(id), func(key string) any { return g.Property(id, key) })
}

// EdgeProperty returns an edge's property as users see it, or nil when it has none of that name.
func (g *Graph) EdgeProperty(e Edge, key string) any {
	if value := g.markedProps(e).Get(key); value != nil {
		return value
	}
	switch {
	case key == "line" && e.Line > 0:
		return e.Line
	case key == "lines" && e.Line > 0:
		return e.Lines()
	case key == "callee" && Types(graph.Calls, graph.CallReference, graph.Usage).Has(e.Type):
		return g.Name(e.To)
	case e.Evidence == graph.BySyntax:
		return nil
	case key == "evidence":
		return e.Evidence.String()
	case key == "strategy":
		return e.Evidence.Strategy()
	case key == "confidence":
		return e.Evidence.Confidence()
	}
	return nil
}

// EdgeProperties yields all of an edge's properties.
func (g *Graph) EdgeProperties(e Edge) iter.Seq2[string, any] {
	keys := []string{"callee", "line", "lines", "evidence", "strategy", "confidence"}
	return properties(keys, g.markedProps(e), func(key string) any { return g.EdgeProperty(e, key) })
}

func (g *Graph) markedProps(e Edge) graph.Props {
	if len(g.overlay.marks) == 0 {
		return e.Props
	}
	return e.Props + g.overlay.marks[markedEdge{g.ID(e.From), g.ID(e.To), e.Type}]
}

func properties(derived []string, stored graph.Props, get func(string) any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for _, key := range derived {
			if value := get(key); value != nil && !yield(key, value) {
				return
			}
		}
		for key, value := range stored.All() {
			if !slices.Contains(derived, key) && !yield(key, value) {
				return
			}
		}
	}
}
