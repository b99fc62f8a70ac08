// Package memories holds what users asked to remember against the code as it is now.
package memories

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// Checked is a memory with what has become of the code that it names.
type Checked struct {
	notes.Memory
	// Status is the worst of its targets', and at best Current.
	Status  Status
	Targets []Link
}

// Check holds memories of the view's repository against its graph.
func Check(ctx context.Context, view *workspace.View, memories []notes.Memory) ([]Checked, error) {
	owner, err := view.Project.Notes().Owner(ctx)
	if err != nil {
		return nil, err
	}
	checked := make([]Checked, len(memories))
	for i, memory := range memories {
		checked[i] = check(view, owner.Folder, memory)
	}
	return checked, nil
}

func check(view *workspace.View, folder string, memory notes.Memory) Checked {
	checked := Checked{Memory: memory, Status: Current}
	for _, stored := range memory.Links {
		stored, inside := rebased(stored, memory.Folder, folder)
		link := Link{QualifiedName: stored.Name, File: stored.File, Status: Outside}
		if inside {
			link = checkLink(view, stored)
		}
		checked.Targets = append(checked.Targets, link)
		checked.Status = max(checked.Status, link.Status)
	}
	return checked
}

// Find returns the memory of an id.
func Find(ctx context.Context, project *workspace.Project, id int) (notes.Memory, error) {
	all, err := project.Notes().Memories(ctx)
	if err != nil {
		return notes.Memory{}, err
	}
	at := slices.IndexFunc(all, func(m notes.Memory) bool { return m.ID == id })
	if at < 0 {
		return notes.Memory{}, fmt.Errorf("%s has no memory with id %d; memories lists them", project.Name, id)
	}
	return all[at], nil
}

// Save links a memory to the code that it names now, and stores it.
func Save(ctx context.Context, view *workspace.View, memory notes.Memory) (id int, links []Link, err error) {
	memory.Links = nil
	for _, node := range NamedSymbols(view.Graph, memory.Title+"\n"+memory.Text, true) {
		memory.Links = append(memory.Links, storedLink(view, node))
		links = append(links, linkTo(view.Graph, node, Current))
	}
	id, err = view.Project.Notes().Remember(ctx, memory)
	return id, links, err
}

type unitKey struct{}

// Unit gives the memories as nodes with MENTIONS edges. It is nil when there are none.
func Unit(ctx context.Context, view *workspace.View) (*graph.Unit, error) {
	all, err := view.Project.Notes().Memories(ctx)
	if len(all) == 0 {
		return nil, err
	}
	content, err := json.Marshal(all)
	if err != nil {
		return nil, err
	}
	return snapshot.Latest(view.Graph, unitKey{}, content, func() (*graph.Unit, error) {
		checked, err := Check(ctx, view, all)
		unit := &graph.Unit{Path: graph.PassPath("memories")}
		for _, memory := range checked {
			addMemory(unit, view.Graph, memory)
		}
		return unit, err
	})
}

func addMemory(unit *graph.Unit, g *snapshot.Graph, memory Checked) {
	number := strconv.Itoa(memory.ID)
	node := graph.NamedID(graph.Memory, number)
	for _, link := range memory.Targets {
		if link.Status == Current || link.Status == Changed {
			unit.Edges = append(unit.Edges, graph.Edge{From: node, To: g.ID(link.Node), Type: graph.Mentions})
		}
	}
	unit.Nodes = append(unit.Nodes, graph.Node{
		ID: node, Label: graph.Memory, Name: memory.Title, Qualifier: "__memory__", Leaf: number,
		Props: graph.NewProps().Int("id", memory.ID).Text("title", memory.Title).Text("text", memory.Text).
			Text("status", memory.Status.String()).Text("created_at", memory.CreatedAt).Text("updated_at", memory.UpdatedAt).Done(),
	})
}
