// Package languages holds a file for each language, which registers it.
package languages

import (
	"slices"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/outlined"
)

var registered []*extract.Language

// register is called from each language's init, and must stay cheap: every command pays for it.
func register(languages ...*extract.Language) { registered = append(registered, languages...) }

// Catalog holds every language.
var Catalog = sync.OnceValue(func() *extract.Catalog {
	return extract.NewCatalog(slices.Concat(registered, outlined.All())...)
})
