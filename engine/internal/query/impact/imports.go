package impact

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact/lex"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/mentions"
)

// binding is an import at a file's top level.
type binding struct {
	name, origin string
	// isGuarded says that it stands in a block, which may not run.
	isGuarded bool
}

// importUse is what a file imports, and what its other code writes.
type importUse struct {
	bindings map[binding]bool
	words    map[string]bool
	// actsAlone says that an import which the file does not use may still run code or pass a name on.
	actsAlone bool
}

func newImportUse(f *facts.File) importUse {
	actsAlone := slices.Contains([]string{"python", "javascript", "typescript", "tsx", "rust"}, f.Language)
	return importUse{map[binding]bool{}, map[string]bool{}, actsAlone}
}

func (u importUse) addWords(t lex.Token) {
	switch {
	case t.Kind == lex.Word:
		u.words[t.Text] = true
	case t.Kind == lex.String && strings.Contains(t.Text, "{"):
		for word := range mentions.Words(t.Text) {
			u.words[word] = true
		}
	}
}

// addBindings takes the imports on some lines, each of which says whether it is guarded.
func (u importUse) addBindings(f *facts.File, guarded map[int]bool) {
	for _, imported := range f.Imports {
		if isGuarded, isTopLevel := guarded[imported.Line]; isTopLevel {
			u.bindings[binding{imported.LocalName, originOf(f, imported), isGuarded}] = true
		}
	}
}

// differsBeyondUses tells whether an import came or went other than with the code that uses it.
func (u importUse) differsBeyondUses(old importUse) bool {
	isLoose := func(b binding, in importUse) bool { return b.name == "_" || (in.actsAlone && !in.words[b.name]) }
	for b := range old.bindings {
		if !u.bindings[b] && (u.words[b.name] || isLoose(b, old)) {
			return true
		}
	}
	for b := range u.bindings {
		if !old.bindings[b] && isLoose(b, u) {
			return true
		}
	}
	return false
}

// droppedSince lists the names that a file imported or exported, and now does not.
func (o *outline) droppedSince(old *outline) (names []string) {
	for name := range old.imports {
		if o.imports[name] == "" {
			names = append(names, name)
		}
	}
	for word := range old.uses.words {
		if !o.uses.words[word] && o.imports[word] == "" {
			names = append(names, word)
		}
	}
	return names
}

func originOf(f *facts.File, imported facts.Import) string {
	return imported.Spec + " " + f.Render(imported.Target)
}
