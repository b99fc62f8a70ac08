package workspace

import (
	"fmt"
	"io/fs"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// File reads a discovered file as the indexer does, with its secrets masked, and tells whether the graph has this very content.
func (v *View) File(path string) (file source.File, current bool, err error) {
	state, ok := v.Graph.FileState(path)
	if !ok || state.Skipped == graph.SkipSymlink {
		return file, false, fmt.Errorf("%s is not a file of %s: %w", path, v.Project.Name, fs.ErrNotExist)
	}
	if file, err = source.Load(v.Project.Root, path); err != nil {
		return file, false, err
	}
	return file, state.Hash == 0 || state.Hash == file.Hash(), nil
}

// Source is File for those who need only the text, which is empty for a binary file.
func (v *View) Source(path string) (text string, current bool, err error) {
	file, current, err := v.File(path)
	return file.Text, current, err
}
