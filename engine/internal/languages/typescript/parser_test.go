package typescript

import (
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/typescript/parser"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func factsOf(path string, root node, source string) *facts.File {
	return enginetest.FactsBy(Language, path, source, func(b *extract.Builder) { dialectOf(path).walk(b, root) })
}

func TestParserAgreesWithTheGrammar(t *testing.T) {
	read, compared := 0, 0
	enginetest.EachSource(t, fixtures, extensions, func(path, source string) {
		read++
		oracle, err := grammars[dialectOf(path)].Parse(source)
		want := factsOf(path, oracle, source)
		if err != nil || want.Partial != "" {
			return
		}
		if root := parser.Parse(source, dialectOf(path).options()); !root.Exists() {
			t.Errorf("%s: not parsed", path)
		} else if difference := enginetest.Difference(factsOf(path, root, source), want); difference != "" {
			t.Errorf("%s: %s", path, difference)
		}
		compared++
	})
	if compared == 0 {
		t.Fatal("the grammar read no file")
	}
	t.Logf("compared %d of %d files", compared, read)
}

func dialectOf(path string) Dialect {
	switch {
	case strings.HasSuffix(path, ".ts"):
		return TypeScript
	case strings.HasSuffix(path, ".tsx"):
		return TSX
	}
	return JavaScript
}
