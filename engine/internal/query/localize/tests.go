package localize

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const maxNamedTests, maxTestLines = 3, 60

// addNamedTests reads the project's tests that a report names or fails in, as if the report quoted them.
func (s *search) addNamedTests() {
	add := func(id snapshot.NodeID) {
		if s.g.Flags(id).Has(graph.TestCase) && len(s.tests) < maxNamedTests && !slices.Contains(s.tests, id) {
			s.tests = append(s.tests, id)
		}
	}
	for _, m := range s.report.mentions() {
		if ids := s.g.Named(m.name); len(ids) == 1 && rank.Identifier(m.name) != "" {
			add(ids[0])
		}
	}
	places := append(slices.Concat(s.report.Traces...), s.report.Places...)
	for _, place := range places[:min(len(places), maxFrames)] {
		for _, id := range slices.Backward(s.nodesOfFile(place.Path)) {
			if s.g.StartLine(id) <= place.Line && place.Line <= s.g.EndLine(id) {
				add(id)
			}
		}
	}
	extended := *s.report
	extended.Code = slices.Clone(extended.Code)
	for _, id := range s.tests {
		text, current, err := s.Read(s.g.File(id))
		lines := strings.Split(text, "\n")
		if first, last := s.g.StartLine(id), s.g.EndLine(id); err == nil && current && last <= len(lines) {
			extended.Code = append(extended.Code, lines[first-1:min(last, first+maxTestLines)]...)
		}
	}
	s.report = &extended
}

// nodesOfFile drops the folders of the reporter's machine from the start of a path.
func (s *search) nodesOfFile(written string) []snapshot.NodeID {
	for more := true; more; _, written, more = strings.Cut(written, "/") {
		if nodes := s.g.InFile(written); nodes != nil {
			return nodes
		}
	}
	return nil
}
