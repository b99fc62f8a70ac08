package engine

import (
	"context"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/export"
)

// ExportFormats names the formats that Export writes.
func ExportFormats() []string { return export.Formats() }

// Export writes a project's fresh graph to a file, or for a wiki to a folder. An empty project is the working directory's.
// It returns what the user should know of the result.
func (e *Engine) Export(ctx context.Context, project, format, out string) (summary string, err error) {
	return export.Write(ctx, e.workspace, project, format, out)
}
