package documents

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// ReStructuredText is the markup of Sphinx.
var ReStructuredText = &extract.Language{
	Name: "rst", Title: "reStructuredText", Aliases: []string{"restructuredtext"}, Tier: graph.Outline, Extracts: extracted,
	Extensions: []string{".rst", ".rest", ".rst.txt", ".txt"}, Claims: isReStructuredText, Extract: extractReStructuredText,
}

// isReStructuredText takes a .txt file only when it has an underlined title and Sphinx's markup.
func isReStructuredText(filePath, source string) bool {
	if path.Ext(filePath) != ".txt" || strings.HasSuffix(filePath, ".rst.txt") {
		return true
	}
	head := source[:min(len(source), 4<<10)]
	return strings.Contains(head, "====\n") && (strings.Contains(head, "\n.. ") || strings.Contains(head, ":`") || strings.Contains(head, " ``"))
}

type adornment struct {
	mark     byte
	overline bool
}

func extractReStructuredText(b *extract.Builder, source string) error {
	d, lines := newDocument(b), strings.Split(source, "\n")
	// A style's level is its place in the order that styles first appear.
	var styles []adornment
	for i := 0; i < len(lines); i++ {
		style, title := titleAt(lines, i)
		if title < 0 {
			d.rstLine(lines[i], i+1)
			continue
		}
		if !slices.Contains(styles, style) {
			styles = append(styles, style)
		}
		d.heading(slices.Index(styles, style)+1, strings.ReplaceAll(lines[title], "``", ""), title+1)
		d.mentionsIn(lines[title], title+1)
		i = title + 1
		d.lastLine = i + 1
	}
	d.closeFrom(0)
	return nil
}

// titleAt finds the title whose text or overline is on a line. Its index is -1 when there is none.
func titleAt(lines []string, i int) (style adornment, title int) {
	mark := ruleMark(lines[i])
	switch {
	case i+1 == len(lines) || strings.TrimSpace(lines[i]) == "":
	case mark != 0:
		if i+2 < len(lines) && strings.TrimSpace(lines[i+1]) != "" && ruleMark(lines[i+2]) == mark {
			return adornment{mark, true}, i + 1
		}
	case lines[i][0] > ' ' && ruleMark(lines[i+1]) != 0:
		// Sphinx accepts an underline that is too short, from four marks up.
		if len(lines[i+1]) >= min(len(strings.TrimSpace(lines[i])), 4) {
			return adornment{mark: lines[i+1][0]}, i
		}
	}
	return adornment{}, -1
}

// ruleMark is the punctuation that a line consists of, or 0.
func ruleMark(line string) byte {
	if len(line) < 2 || strings.IndexByte("=-~^\"'`#*+._:<>", line[0]) < 0 || strings.TrimSpace(strings.TrimLeft(line, line[:1])) != "" || line == "::" || line == ".." {
		return 0
	}
	return line[0]
}

func (d *document) rstLine(line string, number int) {
	text := strings.TrimSpace(line)
	if text == "" {
		return
	}
	d.lastLine = number
	directive, isMarkup := strings.CutPrefix(text, ".. ")
	switch name, argument, _ := strings.Cut(directive, ":: "); {
	case !isMarkup && line[0] > ' ':
		d.prose(text, number)
	case !isMarkup:
		// Indented text may be code, where only what is marked up counts.
		if strings.Contains(text, "`") {
			d.mentionsIn(text, number)
		}
	case strings.HasSuffix(name, "include") || name == "kernel-doc":
		d.link(argument, number)
	case slices.Contains([]string{"class", "function", "method", "exception"}, strings.TrimPrefix(name[strings.IndexByte(name, ':')+1:], "auto")):
		d.mention(argument, number)
	}
}
