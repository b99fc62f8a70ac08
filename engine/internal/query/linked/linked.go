// Package linked joins a project's graph with those of the projects that the user linked to it, and with recorded traces.
package linked

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/links"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/traces"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// Group is a project, and then those that it is linked to.
type Group struct {
	// Views and Projects have an item for each. The caller releases all the views but the first.
	Views    []*workspace.View
	Projects []links.Project
	// Notices say which are left out or behind.
	Notices []string
}

// Open gives the fresh graphs of a project's group, so that no link outlives the code at either end.
func Open(ctx context.Context, w *workspace.Workspace, view *workspace.View) *Group {
	g := &Group{Views: []*workspace.View{view}, Projects: []links.Project{{Graph: view.Graph}}}
	others, leftOut, err := w.Linked(ctx, view.Project)
	g.Notices = leftOut
	if err != nil {
		g.notice("other projects are left out: %v", err)
	}
	for _, p := range others {
		other, err := w.ViewOf(ctx, p)
		if err != nil {
			g.notice("the linked project %s is left out: %v", p.Name, err)
			continue
		}
		if len(other.Behind) > 0 {
			g.notice("stale: the linked project %s lacks the latest changes to files: %d, such as %s", p.Name, len(other.Behind), other.Behind[0])
		}
		folder, err := filepath.Rel(view.Project.Root, p.Root)
		if err != nil {
			folder = p.Root // on another drive
		}
		g.Views = append(g.Views, other)
		g.Projects = append(g.Projects, links.Project{Graph: other.Graph, Folder: filepath.ToSlash(folder)})
	}
	return g
}

func (g *Group) notice(format string, args ...any) {
	g.Notices = append(g.Notices, fmt.Sprintf(format, args...))
}

type (
	crossingsKey struct{}
	observedKey  struct{}
)

// Crossings gives the edges between the group's projects, and the code that they lead to. It is nil for a project alone.
func (g *Group) Crossings(ctx context.Context) (*graph.Unit, error) {
	if len(g.Projects) < 2 {
		return nil, nil
	}
	projects := make([]links.Project, len(g.Projects))
	for i, view := range g.Views {
		projects[i] = g.Projects[i]
		observed, err := Observed(ctx, view)
		if err != nil {
			return nil, err
		}
		if observed != nil {
			projects[i].Graph = view.Graph.Layered(observed)
		}
	}
	return snapshot.Latest(g.Views[0].Graph, crossingsKey{}, projects, func() (*graph.Unit, error) { return links.Unit(projects), nil })
}

// Observed gives the edges of a project's recorded traces. It is nil when there are none.
func Observed(ctx context.Context, view *workspace.View) (*graph.Unit, error) {
	observations, err := view.Project.Notes().Observations(ctx)
	if len(observations) == 0 {
		return nil, err
	}
	return snapshot.Latest(view.Graph, observedKey{}, observations, func() (*graph.Unit, error) { return traces.Unit(view.Graph, observations), nil })
}

// Ingest matches a batch of traces to the group's code, and stores what was seen with each project.
// With replace, the first project's earlier traces are dropped. There is a result for each project.
func (g *Group) Ingest(ctx context.Context, batch *traces.Batch, replace bool) ([]*traces.Result, error) {
	results, err := traces.Match(ctx, g.Projects, batch)
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		dropEarlier := replace && i == 0
		if !dropEarlier && result.Seen == nil {
			continue
		}
		if err := g.Views[i].Project.Notes().Observe(ctx, result.Observations(g.Views[i].Graph), dropEarlier); err != nil {
			return nil, err
		}
	}
	return results, nil
}
