package resolve

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Failed is the unit of a file that could not be resolved: the file alone, marked as one long gap.
func Failed(f *facts.File, reason string) *graph.Unit {
	return &graph.Unit{
		Path: f.Path, Provides: f.Provides(), Nodes: []graph.Node{FileNode(f.Path)},
		Edges: []graph.Edge{graph.FolderEdge(f.Path)},
		State: graph.FileState{Tier: f.Tier, Partial: reason, Gaps: []graph.LineRange{{Start: 1, End: f.Details[0].EndLine}}},
	}
}
