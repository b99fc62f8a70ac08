package documents

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// AsciiDoc is the markup of Asciidoctor.
var AsciiDoc = &extract.Language{
	Name: "asciidoc", Title: "AsciiDoc", Aliases: []string{"adoc"}, Tier: graph.Outline, Extracts: extracted,
	Extensions: []string{".adoc", ".asciidoc", ".asc"}, Claims: isAsciiDoc, Extract: extractAsciiDoc,
}

// isAsciiDoc takes a .asc file only when it has a title, as signatures and keys end the same way.
func isAsciiDoc(filePath, source string) bool {
	head := "\n" + source[:min(len(source), 4<<10)]
	return !strings.EqualFold(path.Ext(filePath), ".asc") || strings.Contains(head, "\n= ") || strings.Contains(head, "\n== ") || strings.Contains(head, "\n=== ")
}

func extractAsciiDoc(b *extract.Builder, source string) error {
	d, lines := newDocument(b), strings.Split(source, "\n")
	// fence is the line that will end the open listing, literal or comment.
	fence := ""
	for i := 0; i < len(lines); i++ {
		line := strings.TrimRight(lines[i], " \t")
		title := strings.TrimLeft(line, "=")
		switch {
		case line == "":
			continue
		case fence != "":
			if line == fence {
				fence = ""
			}
		case len(line) >= 4 && strings.Contains("-./+", line[:1]) && strings.Trim(line, line[:1]) == "":
			fence = line
		case strings.HasPrefix(line, "```"):
			fence = "```"
		case title != line && strings.HasPrefix(title, " "):
			d.heading(len(line)-len(title), plainTitle(strings.TrimRight(title, "=")), i+1)
		case i+1 < len(lines) && underlineLevel(line, lines[i+1]) > 0:
			d.heading(underlineLevel(line, lines[i+1]), line, i+1)
			i++
		case !strings.HasPrefix(line, "//") && line[0] != ':':
			d.prose(line, i+1)
			d.asciiDocLinks(line, i+1)
		}
		d.lastLine = i + 1
	}
	d.closeFrom(0)
	return nil
}

// underlineLevel is the level of a title in the older style, whose underline is about as long as it; or 0.
func underlineLevel(title, underline string) int {
	if difference := len(title) - len(underline); ruleMark(underline) == 0 || difference < -1 || difference > 1 || strings.IndexByte(".[ ", title[0]) >= 0 {
		return 0
	}
	return strings.IndexByte("=-~^+", underline[0]) + 1
}

func (d *document) asciiDocLinks(line string, number int) {
	for word := range strings.FieldsSeq(line) {
		macro, target, _ := strings.Cut(word, ":")
		if target, _, found := strings.Cut(target, "["); found && (macro == "link" || macro == "xref" || macro == "include") {
			d.link(strings.TrimPrefix(target, ":"), number)
		}
	}
}
