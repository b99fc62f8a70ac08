package parsed

import (
	sitter "github.com/smacker/go-tree-sitter/toml"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var toml = &extract.Language{
	Name: "toml", Title: "TOML", Tier: graph.Parsed, Extensions: []string{".toml"},
	Comments: extract.HashComments,
	Extracts: []string{"tables", "keys"}, Extract: extractTOML,
}

var tomlGrammar = syntax.NewGrammar(sitter.GetLanguage)

// extractTOML gives the tables and the keys directly in them, each name once.
func extractTOML(b *extract.Builder, source string) error {
	root, err := tomlGrammar.Parse(source)
	extract.ReportErrors(b, root)
	seen := map[[2]string]bool{}
	define := func(label graph.Label, table string, n node) facts.DefID {
		name := treewalk.Unquoted(n.Child(0))
		if n.IsComment() || n.Kind() == "ERROR" || seen[[2]string{table, name}] || !b.HasRoomForKey(n.Line()) {
			return 0
		}
		seen[[2]string{table, name}] = true
		d := key(label, name, n)
		d.Unbound = true
		return b.Define(d)
	}
	for n := range root.Children() {
		if n.Kind() == "pair" {
			define(graph.Variable, "", n)
		} else if table := define(graph.Section, "", n); table != 0 {
			b.Enter(table)
			for pair := range n.Children() {
				if pair.Kind() == "pair" {
					define(graph.Variable, n.Child(0).Text(), pair)
					b.SetEndLine(table, pair.EndLine())
				}
			}
			b.Close()
		}
	}
	return err
}
