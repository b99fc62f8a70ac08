package tools

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

type rememberArgs struct {
	Title   string `arg:"title" help:"One line that says what the memory is about. A new memory needs it."`
	Text    string `arg:"text" help:"What to remember. A new memory needs it. Symbols and files that it names are linked."`
	ID      int    `arg:"id" help:"The memory to correct or delete. With nothing else, it confirms the memory against today's code." brief:"memory to correct or delete"`
	Delete  bool   `arg:"delete" help:"Delete the memory of this id."`
	Project string `arg:"project"`
}

func init() {
	register(Tool{
		Name: "remember", Effect: Replaces, Profiles: []Profile{Default, Context},
		Description: "Save a decision or gotcha (title and text) for all agents, linked to the symbols it names.",
		Details:     "A memory is a `Memory` node with `MENTIONS` edges. It survives re-indexing, `delete_project` and a reset of the cache.",
	}, remember)
}

const (
	maxTitleBytes  = 1000
	maxMemoryBytes = 256 << 10
)

func remember(c *call, args rememberArgs) (*object, error) {
	if err := args.check(); err != nil {
		return nil, err
	}
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	book := notes.Of(view.Project.SharedKey())
	memory, status := notes.Memory{}, "saved"
	if args.ID != 0 {
		if memory, err = existingMemory(c, view, args.ID); err != nil {
			return nil, err
		}
		status = "updated"
	}
	if args.Delete {
		return newObject().set("id", args.ID).set("status", "deleted").set("title", memory.Title), book.Forget(c.ctx, args.ID)
	}
	memory.Title, memory.Text = cmp.Or(strings.TrimSpace(args.Title), memory.Title), cmp.Or(args.Text, memory.Text)
	linked := namedSymbols(view.Graph, memory.Title+"\n"+memory.Text, true)
	memory.Links = linksTo(view, linked)
	id, err := book.Remember(c.ctx, memory)
	if err != nil {
		return nil, err
	}
	links := newRecords("qualified_name", "file_path", "start_line")
	for _, node := range linked {
		links.add(view.Graph.QualifiedName(node), view.Graph.File(node), view.Graph.StartLine(node))
	}
	return newObject().set("id", id).set("status", status).set("links", links), nil
}

func (a rememberArgs) check() error {
	switch {
	case a.Delete && a.ID == 0:
		return errors.New("delete needs the id of a memory; memories lists them")
	case a.ID == 0 && strings.TrimSpace(a.Title) == "":
		return errors.New("title is required: one line that says what the memory is about")
	case a.ID == 0 && strings.TrimSpace(a.Text) == "":
		return errors.New("text is required: what to remember")
	case len(a.Title) > maxTitleBytes || len(a.Text) > maxMemoryBytes:
		return fmt.Errorf("nothing was saved: the limit is %d bytes for a title and %d KiB for a text; split it into several memories", maxTitleBytes, maxMemoryBytes>>10)
	}
	return nil
}

func existingMemory(c *call, view *workspace.View, id int) (notes.Memory, error) {
	all, err := notes.Of(view.Project.SharedKey()).Memories(c.ctx)
	if err != nil {
		return notes.Memory{}, err
	}
	at := slices.IndexFunc(all, func(m notes.Memory) bool { return m.ID == id })
	if at < 0 {
		return notes.Memory{}, fmt.Errorf("%s has no memory with id %d; memories lists them", view.Project.Name, id)
	}
	return all[at], nil
}
