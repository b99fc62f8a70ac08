package tools

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

type memoriesArgs struct {
	Project string `arg:"project"`
	Limit   int    `arg:"limit" default:"50" min:"1" max:"10000" help:"The most memories."`
	Offset  int    `arg:"offset" help:"Memories to skip."`
}

func init() {
	register(Tool{
		Name: "memories", Profiles: []Profile{Default, Context},
		Description: "List saved memories, flagging those whose code has changed or gone.",
		Details:     "The newest come first. Pass a memory's `id` to `remember` to correct, confirm or delete it.",
	}, memories)
}

func memories(c *call, args memoriesArgs) (*object, error) {
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	all, err := notes.Of(view.Project.SharedKey()).Memories(c.ctx)
	if err != nil {
		return nil, err
	}
	listed := []*object{}
	for _, memory := range page(all, args.Offset, args.Limit) {
		listed = append(listed, c.describeMemory(view, memory))
	}
	more := len(all) > args.Offset+args.Limit
	if more {
		c.notice("pass offset=%d for the next page", args.Offset+args.Limit)
	}
	return newObject().set("total", len(all)).set("memories", listed).set("has_more", more), nil
}

func (c *call) describeMemory(view *workspace.View, memory notes.Memory) *object {
	g, links := view.Graph, newRecords("qualified_name", "file_path", "start_line", "status")
	worst := linkCurrent
	for _, link := range memory.Links {
		id, state := checkLink(view, link)
		if worst = max(worst, state); state == linkGone {
			links.add(g.Project()+"."+link.Name, link.File, 0, state.String())
		} else {
			links.add(g.QualifiedName(id), g.File(id), g.StartLine(id), state.String())
		}
	}
	described := newObject().set("id", memory.ID).set("title", memory.Title).set("status", worst.String())
	if c.json {
		described.set("stale", worst != linkCurrent).set("created_at", memory.CreatedAt)
	}
	if worst != linkCurrent {
		c.notice("code that a memory names is not as it was: check it, then call remember with its id to correct, confirm or delete it")
	}
	described.set("updated_at", memory.UpdatedAt).setIf("links", links)
	if strings.Contains(memory.Text, "\n") {
		return described.set("text", block(memory.Text))
	}
	return described.set("text", memory.Text)
}
