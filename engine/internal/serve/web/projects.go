package web

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/level"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// maxProjects is the most that are drawn side by side.
const maxProjects = 20

// crossingsQuery follows each edge on to the code that serves its route or channel.
const crossingsQuery = `
MATCH (caller)-[r:CROSS_HTTP_CALLS|CROSS_ASYNC_CALLS|CROSS_GRPC_CALLS|CROSS_GRAPHQL_CALLS|CROSS_TRPC_CALLS|CROSS_CHANNEL]->(port)
WHERE r.source_project = $project
OPTIONAL MATCH (port)<-[:HANDLES|LISTENS_ON]-(handler)
WITH caller.file_path AS file, r, min(coalesce(handler.file_path, port.file_path)) AS target
WITH file, r.target_project AS project, target, type(r) AS type, count(*) AS edges
RETURN {FromProject: $project, FromFile: file, ToProject: project, ToFile: target, Type: type, Count: edges}`

func (s *server) allProjects(ctx context.Context) ([]byte, error) {
	all, err := s.workspace.Projects()
	if err != nil {
		return nil, err
	}
	var projects []level.Project
	var crossings []level.Crossing
	var notices []string
	for _, p := range all[:min(len(all), maxProjects)] {
		view, err := s.workspace.Peek(p.Root)
		if err != nil {
			continue // its first index is not done, and it is counted as omitted
		}
		defer view.Release()
		top, err := level.Of(view.Graph, level.Request{})
		if err != nil {
			return nil, err
		}
		outgoing, err := s.crossings(ctx, p, all)
		if err != nil {
			notices = append(notices, "The links from "+p.Name+" are missing: "+err.Error())
		}
		projects, crossings = append(projects, level.Project{Name: p.Name, Top: top}), append(crossings, outgoing...)
	}
	shown := level.OfProjects(projects, crossings)
	shown.Omitted, shown.Notices = len(all)-len(projects), notices
	return json.Marshal(shown)
}

func (s *server) crossings(ctx context.Context, from *workspace.Project, all []*workspace.Project) (crossings []level.Crossing, err error) {
	var answer struct{ Rows [][1]level.Crossing }
	arguments := map[string]any{"project": from.Name, "query": crossingsQuery, "params": map[string]any{"project": from.Name}}
	err = Ask(ctx, s.workspace, "query_graph", arguments, &answer)
	for _, row := range answer.Rows {
		c := row[0]
		// The query gives the other project's file from this one's root.
		if to := slices.IndexFunc(all, func(p *workspace.Project) bool { return p.Name == c.ToProject }); to >= 0 {
			inside, _ := filepath.Rel(all[to].Root, filepath.Join(from.Root, c.ToFile)) // with none, the link goes to the project
			c.ToFile = filepath.ToSlash(inside)
		}
		crossings = append(crossings, c)
	}
	return crossings, err
}
