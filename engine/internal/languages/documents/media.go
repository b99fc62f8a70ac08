package documents

import (
	"maps"
	"path"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// All returns the formats of prose, and one each for images, audio and video.
func All() []*extract.Language {
	all, media := []*extract.Language{Markdown, ReStructuredText, AsciiDoc, PDF, Word}, source.MediaExtensions()
	for _, kind := range slices.Sorted(maps.Keys(media)) {
		all = append(all, &extract.Language{Name: kind, Title: kind, Tier: graph.Outline, Manifest: true, Extensions: media[kind], Extract: extractMedia})
	}
	return all
}

// extractMedia gets no source. The file is a node, which others find by its name.
func extractMedia(b *extract.Builder, _ string) error {
	b.Provide(facts.MediaKey(path.Base(b.Path())))
	return nil
}
