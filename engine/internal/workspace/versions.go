package workspace

import (
	"context"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// Extractor takes the facts of any version of a project's files, in parser processes that end with Close.
type Extractor struct {
	index.Parsers
	extensions index.Extensions
}

// Extractor recognises languages as the project's index does.
func (p *Project) Extractor() *Extractor {
	extensions, _ := index.LoadExtensions(p.Root, languages.Catalog())
	return &Extractor{extensions: extensions}
}

// Facts is nil for a text that no language claims.
func (e *Extractor) Facts(ctx context.Context, path, text string) (*facts.File, error) {
	return e.FactsOf(ctx, e.extensions, path, text)
}

// WithVersions returns the view's graph as it would be with other versions of some files.
func (v *View) WithVersions(ctx context.Context, versions map[string]index.Version) (*snapshot.Graph, error) {
	return index.WithVersions(ctx, v.Project.Dir(), languages.Catalog(), v.Graph, v.Manifest.Links, versions)
}
