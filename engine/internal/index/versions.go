package index

import (
	"context"
	"errors"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// FactsOf extracts a text that is not on disk, such as a file's earlier version, as indexing would extract it at that path.
// The facts are nil when no language claims it.
func (ps *Parsers) FactsOf(ctx context.Context, extensions Extensions, path, text string) (*facts.File, error) {
	result, err := ps.parse(ctx, job{path: path, language: extensions.languageOf(path), text: text})
	switch {
	case err != nil || result.skipped == graph.SkipNoLanguage || result.skipped == graph.SkipBinary:
		return nil, err
	case result.skipped != "":
		return nil, errors.New(result.skipped)
	}
	return facts.Decode(string(result.record))
}
