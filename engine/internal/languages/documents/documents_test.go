package documents

import (
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/dart"
)

var all = []*extract.Language{Markdown, ReStructuredText, AsciiDoc}

func TestFixtures(t *testing.T) {
	enginetest.Run(t, "testdata/*.txtar", append(all, dart.Language)...)
}

func TestDeepNestingCostsNoSection(t *testing.T) {
	if f, err := Markdown.Facts("a.md", strings.Repeat(">", 100_000)+" x\n\n# After"); err != nil || len(f.Defs) != 2 {
		t.Errorf("the section after a quote nested 100,000 deep is lost: %v", err)
	}
}

func FuzzDocuments(f *testing.F) {
	f.Add("---\na: 1\n---\n# [A](b) `c`\n\n====\nD\n====\n\n== E\nlink:f.md[g] ``h()``\n")
	f.Fuzz(func(t *testing.T, source string) {
		source = strings.ToValidUTF8(source, "")
		for _, language := range all {
			file, err := language.Facts("a", source)
			if err != nil {
				continue
			}
			for _, detail := range file.Details {
				if detail.StartLine < 1 || detail.EndLine > file.Details[0].EndLine {
					t.Fatalf("%s has a section at lines %d-%d", language.Name, detail.StartLine, detail.EndLine)
				}
			}
		}
	})
}
