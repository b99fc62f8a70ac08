package impact

import (
	"cmp"
	"context"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// EarlierFacts gives, by path, the facts that the changed files had before: nil for one that did not exist.
// A file whose earlier version cannot be read is left out, and Assess reports it.
func (a Analysis) EarlierFacts(ctx context.Context, files []File) (map[string]*facts.File, error) {
	earlier := map[string]*facts.File{}
	for _, file := range files {
		if file.Kind == Added || file.Kind == Renamed {
			earlier[file.Path] = nil
		}
		if !file.before.isText {
			continue
		}
		path := cmp.Or(file.OldPath, file.Path)
		if f, err := a.Extract(ctx, path, file.before.content); err == nil && f != nil {
			earlier[path] = f
		}
	}
	return earlier, ctx.Err()
}
