package tools

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/memories"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type memoriesArgs struct {
	Project string `arg:"project"`
	Limit   int    `arg:"limit" default:"50" min:"1" max:"10000" help:"The most memories."`
	Offset  int    `arg:"offset" help:"Memories to skip."`
}

func init() {
	register(Tool{
		Name: "memories", Profiles: []Profile{Default, Context},
		Description: "To list saved memories, and which are stale.",
		Details:     "The newest come first. Pass a memory's `id` to `remember` to correct, confirm or delete it.",
	}, listMemories)
	registerLayer(layer{labels: []graph.Label{graph.Memory}, edges: snapshot.Types(graph.Mentions), unit: memoryUnit})
}

func listMemories(c *call, args memoriesArgs) (*object, error) {
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	all, err := view.Project.Notes().Memories(c.ctx)
	if err != nil {
		return nil, err
	}
	checked, err := memories.Check(c.ctx, view, page(all, args.Offset, args.Limit))
	if err != nil {
		return nil, err
	}
	listed := []*object{}
	for _, memory := range checked {
		listed = append(listed, c.describeMemory(memory))
	}
	more := len(all) > args.Offset+args.Limit
	if more {
		c.notice("pass offset=%d for the next page", args.Offset+args.Limit)
	}
	return newObject().set("total", len(all)).set("memories", listed).setQuiet("has_more", more), nil
}

func (c *call) describeMemory(memory memories.Checked) *object {
	links := newRecords("qualified_name", "file_path", "start_line", "status")
	for _, link := range memory.Targets {
		links.add(link.QualifiedName, link.File, link.Line, link.Status.String())
	}
	stale := memory.Status != memories.Current
	if stale {
		c.notice("code that a memory names is not as it was: check it, then call remember with its id to correct, confirm or delete it")
	}
	described := newObject().set("id", memory.ID).set("title", memory.Title).set("status", memory.Status.String()).
		forPrograms("stale", stale).forPrograms("created_at", memory.CreatedAt).set("updated_at", memory.UpdatedAt).setIf("links", links)
	if strings.Contains(memory.Text, "\n") {
		return described.set("text", block(memory.Text))
	}
	return described.set("text", memory.Text)
}

// memoryUnit lets a question be answered from the code alone when the memories cannot be read.
func memoryUnit(c *call, view *workspace.View) (*graph.Unit, error) {
	unit, err := memories.Unit(c.ctx, view)
	if err != nil {
		c.notice("memories are left out, as they cannot be read: %v", err)
		return nil, c.ctx.Err()
	}
	return unit, nil
}
