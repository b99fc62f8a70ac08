package typescript

import (
	"strings"

	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/typescript/parser"
)

var grammars = [...]*syntax.Grammar{
	JavaScript: syntax.NewGrammar(javascript.GetLanguage),
	TypeScript: syntax.NewGrammar(typescript.GetLanguage),
	TSX:        syntax.NewGrammar(tsx.GetLanguage),
}

func (d Dialect) options() parser.Options {
	return parser.Options{Types: d != JavaScript, JSX: d != TypeScript}
}

// parse leaves to the grammar only what our own parser cannot read, which is mostly broken code.
func (d Dialect) parse(source string) (node, error) {
	const headerBytes = 1024
	if d == JavaScript && strings.Contains(source[:min(len(source), headerBytes)], "@flow") {
		d = TSX // Flow's annotations are mostly TypeScript's
	}
	if root := parser.Parse(source, d.options()); root.Exists() {
		return root, nil
	}
	return grammars[d].Parse(source)
}
