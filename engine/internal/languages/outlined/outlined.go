// Package outlined declares the languages of the outline tier, one a file. The package outline says what the
// fields and forms mean. Nothing here needs C.
package outlined

import (
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/outline"
)

var declared []func() *language

// declare takes a function, so that a declaration costs nothing until a language is asked for.
func declare(describe func() *language) struct{} {
	declared = append(declared, describe)
	return struct{}{}
}

var all = sync.OnceValue(func() (languages []*extract.Language) {
	for _, describe := range declared {
		languages = append(languages, describe().Declare())
	}
	return languages
})

// All returns every language declared here.
func All() []*extract.Language { return all() }

// Named finds a language by its name. It is nil when there is none.
func Named(name string) *extract.Language {
	for _, l := range all() {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// These short names keep a declaration free of imports.
type (
	language = outline.Language
	modules  = outline.Modules
	quote    = outline.Quote
)

const (
	indented, enclosed, line, item = outline.Indented, outline.Enclosed, outline.Line, outline.Item

	parentheses, prefix, command, juxtaposition = outline.Parentheses, outline.Prefix, outline.Command, outline.Juxtaposition

	references, bareCalls = outline.References, outline.BareCalls

	manyLines, oneCharacter, heredoc = outline.ManyLines, outline.Character, outline.Heredoc

	inFolder, everywhere, byFileName = outline.SharedInFolder, outline.SharedEverywhere, outline.SharedByFileName
)
