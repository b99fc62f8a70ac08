// Package embedded extracts the files that hold code of another language, and gives that code its true lines.
package embedded

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"

// All returns the languages.
func All() []*extract.Language { return []*extract.Language{astro, html, jupyter, svelte, vue} }

var componentFacts = []string{"all that scripts give", "components", "calls in the template"}
