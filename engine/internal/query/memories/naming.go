package memories

import (
	"context"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// Naming returns the memories that name any of some symbols, newest first. It goes by qualified names, so it also
// finds those of a symbol that is gone.
func Naming(ctx context.Context, view *workspace.View, qualifiedNames []string) ([]Checked, error) {
	unmarked := func(name string) string {
		name, _, _ = strings.Cut(name, snapshot.TwinMark)
		return name
	}
	lastPart := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
	wanted, lastParts := map[string]bool{}, map[string]bool{}
	for _, name := range qualifiedNames {
		wanted[unmarked(name)], lastParts[lastPart(unmarked(name))] = true, true
	}
	all, err := view.Project.Notes().Memories(ctx)
	// Checking a memory reads source, so most are ruled out before.
	all = slices.DeleteFunc(all, func(m notes.Memory) bool {
		return !slices.ContainsFunc(m.Links, func(link notes.Link) bool { return lastParts[lastPart(unmarked(link.Name))] })
	})
	if len(all) == 0 {
		return nil, err
	}
	checked, err := Check(ctx, view, all)
	return slices.DeleteFunc(checked, func(m Checked) bool {
		return !slices.ContainsFunc(m.Targets, func(link Link) bool { return wanted[unmarked(link.QualifiedName)] })
	}), err
}
