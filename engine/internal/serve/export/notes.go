package export

import (
	"cmp"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/web"
)

// written is what users have written about the project, as the tools give it.
type written struct {
	Decisions string   `json:"content"`
	Memories  []memory `json:"memories"`
}

type memory struct {
	ID     int          `json:"id"`
	Title  string       `json:"title"`
	Text   string       `json:"text"`
	Status string       `json:"status"`
	Stale  bool         `json:"stale"`
	Links  []memoryLink `json:"links"`
}

type memoryLink struct {
	Name string `json:"qualified_name"`
	File string `json:"file_path"`
}

func (j *job) notes() (notes written, err error) {
	project := j.view.Project.Name
	err = cmp.Or(
		web.Ask(j.ctx, j.workspace, "manage_adr", map[string]any{"project": project}, &notes),
		web.Ask(j.ctx, j.workspace, "memories", map[string]any{"project": project, "limit": "10000"}, &notes),
	)
	return notes, err
}
