package workspace

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages"
)

// Catalog has the languages that the view's files are in.
func (v *View) Catalog() *extract.Catalog { return languages.Catalog() }
