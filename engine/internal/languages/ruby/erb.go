package ruby

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Template is the Ruby inside an ERB file.
var Template = &extract.Language{
	Name: "erb", Title: "ERB", Aliases: []string{"eruby"}, Tier: graph.Parsed, Extensions: []string{".erb", ".rhtml"},
	Extracts: []string{"all that Ruby gives", "calls"}, Rules: Language.Rules,
	Extract: func(b *extract.Builder, source string) error {
		code := codeIn(source)
		b.ReadsCopy(code)
		return readView(b, code)
	},
}

// codeIn blanks all of a template but its code, and ends each tag as a statement.
func codeIn(template string) string {
	code := []byte(template)
	treewalk.Blank(code)
	for at := 0; ; {
		before, rest, _ := strings.Cut(template[at:], "<%")
		tag, _, isClosed := strings.Cut(rest, "%>")
		if !isClosed {
			return string(code)
		}
		at += len(before) + len("<%") + len(tag)
		if statement := strings.TrimLeft(tag, "=-"); !strings.HasPrefix(tag, "%") && !strings.HasPrefix(tag, "#") {
			start := at - len(statement)
			copy(code[start:], withoutLastComment(strings.TrimSuffix(statement, "-")))
			code[at] = ';'
		}
	}
}

// withoutLastComment drops a comment that would run on past its tag.
func withoutLastComment(statement string) string {
	lastLine := strings.LastIndexByte(statement, '\n') + 1
	if at := strings.LastIndex(statement[lastLine:], " # "); at >= 0 && !strings.ContainsAny(statement[lastLine+at:], `"'`) {
		return statement[:lastLine+at]
	}
	return statement
}
