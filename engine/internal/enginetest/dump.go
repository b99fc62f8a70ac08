package enginetest

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
)

// Dump lists everything that a query can learn from a graph, in an order that does not depend on how it was built.
func Dump(g *snapshot.Graph) []string {
	lines := []string{fmt.Sprint("counts ", g.NodeCount(), g.EdgeCounts())}
	for path, state := range g.Files("") {
		state.ModTime = 0
		lines = append(lines, fmt.Sprintf("file %s %+v", path, state))
	}
	names := map[string]bool{}
	for id := range g.Nodes() {
		names[g.Name(id)] = true
		lines = append(lines, fmt.Sprintf("node %x %b %v", g.ID(id), g.Flags(id), maps.Collect(g.Properties(id))))
		for e := range g.In(id, snapshot.AnyEdge) {
			lines = append(lines, fmt.Sprintf("edge %s %s -> %s %v", e.Type, g.QualifiedName(e.From), g.QualifiedName(id), maps.Collect(g.EdgeProperties(e))))
		}
	}
	for name := range names {
		for _, site := range g.Unproven(name) {
			lines = append(lines, fmt.Sprintf("unproven %s %s:%d", name, g.QualifiedName(site.From), site.Line))
		}
	}
	slices.Sort(lines)
	return lines
}

// RequireSameGraph fails the test with the first few differences between two dumps.
func RequireSameGraph(t testing.TB, got, want []string) {
	t.Helper()
	if slices.Equal(got, want) {
		return
	}
	only := func(these, others []string) string {
		const shown = 8
		these = slices.DeleteFunc(slices.Clone(these), func(line string) bool {
			_, found := slices.BinarySearch(others, line)
			return found
		})
		return strings.Join(these[:min(len(these), shown)], "\n")
	}
	t.Fatalf("the graphs differ; extra:\n%s\nmissing:\n%s", only(got, want), only(want, got))
}
