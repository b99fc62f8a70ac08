package tools

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/links"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/traces"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// linkingMode is the mode of index_repository that also links a project to others.
const linkingMode = "cross-repo-intelligence"

// linksAndTraces are the edge types of the layers that hold real calls, unlike those that hold measures.
var linksAndTraces = query.CrossCalls | traces.Calls

func init() { registerLayer(layer{edges: query.CrossCalls, unit: otherProjectsUnit}) }

func linkProjects(c *call, args indexArgs) (*object, error) {
	start := time.Now()
	view, err := c.index(args, "")
	if err != nil {
		return nil, err
	}
	targets, err := c.linkTargets(view.Project, args.TargetProjects)
	if err != nil {
		return nil, err
	}
	if err := notes.Of(view.Project.Key()).Link(c.ctx, targets); err != nil {
		return nil, err
	}
	g, err := c.layered(view, query.CrossCalls)
	if err != nil {
		return nil, err
	}
	found, counts, total := query.ProjectLinks(g), map[graph.EdgeType]int{}, 0
	for _, link := range found {
		counts[link.Type] += link.Count
		total += link.Count
	}
	answer := newObject().set("project", view.Project.Name).set("status", "success").set("mode", linkingMode).set("projects_scanned", len(targets)).
		set("cross_http_calls", counts[graph.CrossHTTPCalls]).set("cross_async_calls", counts[graph.CrossAsyncCalls]).
		set("cross_grpc_calls", counts[graph.CrossGRPCCalls]).set("cross_graphql_calls", counts[graph.CrossGraphQLCalls]).
		set("cross_trpc_calls", counts[graph.CrossTRPCCalls]).set("cross_channel", counts[graph.CrossChannel]).
		set("total_cross_edges", total).set("elapsed_ms", time.Since(start).Milliseconds()).setIf("links", linkTable(found))
	switch {
	case targets == nil:
		answer.set("hint", "no other project was given or is indexed, so this one now has no links of its own")
	case total == 0:
		answer.set("hint", "no call here fits a route or channel there, nor the other way round; the links stay, and apply when one does")
	}
	return answer, nil
}

// linkTargets gives the keys of the projects that names or * stand for, but for the one that is being linked.
func (c *call) linkTargets(own *workspace.Project, names []string) (keys []string, err error) {
	if len(names) == 0 {
		return nil, errors.New(`target_projects is required in this mode: name indexed projects, or pass ["*"] for all`)
	}
	for _, name := range names {
		found := make([]*workspace.Project, 1)
		if name == "*" {
			found, err = c.workspace.Projects()
		} else {
			found[0], err = c.workspace.Find(name)
		}
		if err != nil {
			return nil, fmt.Errorf("target_projects: %w", err)
		}
		for _, p := range found {
			if p.Root != own.Root && !slices.Contains(keys, p.Key()) {
				keys = append(keys, p.Key())
			}
		}
	}
	return keys, nil
}

func linkTable(found []query.Service) *table {
	rows := newTable("type", "count", "from", "to")
	for _, link := range found {
		rows.add(link.Type.String(), link.Count, link.From, link.To)
	}
	return rows
}

type otherProjectsKey struct{}

// otherProjectsUnit works from the fresh graphs of all linked projects, so no link outlives the code at either end.
func otherProjectsUnit(c *call, view *workspace.View) (*graph.Unit, error) {
	group, err := c.linkedGroup(view)
	if len(group) < 2 {
		return nil, err
	}
	projects := projectsOf(group)
	for i, member := range group {
		if projects[i].Graph, err = c.layered(member.view, traces.Calls); err != nil {
			return nil, err
		}
	}
	return snapshot.Latest(view.Graph, otherProjectsKey{}, projects, func() (*graph.Unit, error) { return links.Unit(projects), nil })
}

type linkedProject struct {
	links.Project
	view *workspace.View
}

func projectsOf(group []linkedProject) []links.Project {
	projects := make([]links.Project, len(group))
	for i, member := range group {
		projects[i] = member.Project
	}
	return projects
}

// linkedGroup returns a project, and then those that it is linked to.
func (c *call) linkedGroup(view *workspace.View) ([]linkedProject, error) {
	group := []linkedProject{{links.Project{Graph: view.Graph}, view}}
	keys, err := notes.Of(view.Project.Key()).Linked(c.ctx)
	if err != nil {
		c.notice("other projects are left out: %v", err)
	}
	if keys == nil {
		return group, nil
	}
	projects, err := c.workspace.Projects()
	if err != nil {
		return nil, err
	}
	for _, p := range projects {
		if !slices.Contains(keys, p.Key()) {
			continue
		}
		if member, ok := c.openLinked(p, view.Project.Root); ok {
			group = append(group, member)
		}
	}
	return group, c.ctx.Err()
}

func (c *call) openLinked(p *workspace.Project, ownRoot string) (linkedProject, bool) {
	view, err := c.workspace.View(c.ctx, p.Name)
	if err != nil {
		c.notice("the linked project %s is left out: %v", p.Name, err)
		return linkedProject{}, false
	}
	if c.views = append(c.views, view); len(view.Behind) > 0 {
		c.notice("stale: the linked project %s lacks the latest changes to %s", p.Name, counted(len(view.Behind), "file"))
	}
	folder, err := filepath.Rel(ownRoot, p.Root)
	if err != nil {
		folder = p.Root // on another drive
	}
	return linkedProject{links.Project{Graph: view.Graph, Folder: filepath.ToSlash(folder)}, view}, true
}

// noticeOtherProject says how to read a node, if it belongs to another project.
func (c *call) noticeOtherProject(g *snapshot.Graph, id snapshot.NodeID) {
	if g.Props(id).Text(query.ProjectProperty) != "" {
		c.notice("a name that starts with another project's is in that project, which other tools take as project; its file is given from this root")
	}
}
