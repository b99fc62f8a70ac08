// Package trees reads the text files of a repository as they are on disk.
package trees

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
)

// Walk visits each text file that an index would read, in order and with nothing masked.
func Walk(root string, visit func(path, text string)) error {
	listing, err := discover.Open(root).Scan(index.Everything, nil)
	for _, file := range listing.Files {
		data, err := source.ReadAtMost(root, file.Path, index.DefaultMaxFileBytes)
		if text, isText := source.Decode(data); err == nil && isText {
			visit(file.Path, text)
		}
	}
	return err
}
