package references

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// addImplicitUses adds the edges that no name stands for, such as a constructor's call or an operator's.
func (s *search) addImplicitUses() {
	named, defined := map[string][]int{}, map[lineOf]bool{}
	for _, site := range slices.Concat(s.result.Proven, s.result.Related) {
		named[site.File] = append(named[site.File], site.Line)
	}
	for _, site := range s.result.Definitions {
		defined[lineOf{path: site.File, line: int32(site.Line)}] = true
	}
	for file, edges := range s.edges {
		source, err := s.load(file)
		if err != nil || !source.current {
			continue
		}
		for line, kind := range s.unnamedLines(edges, named[file]) {
			// The assignment that defines a field is no use of it.
			if kind == graph.Writes && defined[lineOf{path: file, line: int32(line)}] {
				continue
			}
			h := &hit{origin: source.origin, Span: graph.Span{Line: int32(line)}, text: excerpt(source.line(line), 0)}
			s.result.Related = append(s.result.Related, s.siteOf(h, edgeRoles[kind], Implicit))
		}
	}
}

// unnamedLines gives the lines of a file's edges that none of its named lines accounts for, each with its first edge's type.
func (s *search) unnamedLines(edges []snapshot.Edge, named []int) map[int]graph.EdgeType {
	isNamed, hasEdge := map[int]bool{}, map[int]bool{}
	for _, line := range named {
		isNamed[line] = true
	}
	for _, e := range edges {
		for _, line := range e.Lines() {
			hasEdge[line] = true
		}
	}
	// An edge's line need not be that of the name, in a call or a declaration that spans several.
	spare := slices.DeleteFunc(slices.Clone(named), func(line int) bool { return hasEdge[line] })
	slices.Sort(spare)
	unnamed := map[int]graph.EdgeType{}
	for _, e := range edges {
		lines := slices.DeleteFunc(e.Lines(), func(line int) bool { return isNamed[line] })
		first, _ := slices.BinarySearch(spare, min(e.Line, s.Graph.StartLine(e.From)))
		end, _ := slices.BinarySearch(spare, max(e.Line, s.Graph.EndLine(e.From))+1)
		if len(lines) <= end-first {
			continue
		}
		for _, line := range lines {
			if _, isKnown := unnamed[line]; !isKnown {
				unnamed[line] = e.Type
			}
		}
	}
	return unnamed
}
