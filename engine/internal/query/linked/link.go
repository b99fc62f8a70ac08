package linked

import (
	"context"
	"errors"
	"fmt"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// Link replaces a project's links with those to the projects that names, paths or * stand for.
// It returns how many they are, and what the user should know of how the names were taken.
func Link(ctx context.Context, w *workspace.Workspace, own *workspace.Project, refs []string) (count int, notices []string, err error) {
	if len(refs) == 0 {
		return 0, nil, errors.New(`target_projects is required in this mode: name indexed projects, or pass ["*"] for all`)
	}
	var others []*notes.Book
	for _, ref := range refs {
		projects, notice, err := targets(ctx, w, ref)
		if err != nil {
			return 0, nil, fmt.Errorf("target_projects: %w", err)
		}
		if notice != "" {
			notices = append(notices, notice)
		}
		for _, p := range projects {
			others = append(others, p.Notes())
		}
	}
	count, err = w.Link(ctx, own, others)
	return count, notices, err
}

func targets(ctx context.Context, w *workspace.Workspace, ref string) (projects []*workspace.Project, notice string, err error) {
	if ref == "*" {
		projects, err = w.Projects()
		return projects, "", err
	}
	if err := w.RefuseGuess(ctx, ref); err != nil {
		return nil, "", err
	}
	choice, err := w.Choose(ctx, ref)
	return []*workspace.Project{choice.Project}, choice.Notice, err
}
