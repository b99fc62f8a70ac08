package documents

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source/paged"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// The documents that have pages. Their source is the text that package paged takes out of them.
var (
	PDF  = pagedLanguage("pdf", "PDF", ".pdf")
	Word = pagedLanguage("word", "Word", ".docx", ".docm", ".doc")
)

func pagedLanguage(name, title string, extensions ...string) *extract.Language {
	return &extract.Language{Name: name, Title: title, Tier: graph.Outline, Manifest: true, Extensions: extensions, Extract: extractPages}
}

// extractPages makes a section of each page. It keeps the page's text, so that no question has to parse the document again.
func extractPages(b *extract.Builder, source string) error {
	d, line := newDocument(b), 1
	for i, page := range strings.Split(source, paged.PageBreak) {
		if page == "" || !b.HasRoomFor("sections", line) {
			continue
		}
		b.Open(extract.Definition{
			Label: graph.Section, Name: "page " + strconv.Itoa(i+1), Unbound: true, StartLine: line, EndLine: line + strings.Count(page, "\n") - 1,
			Props: graph.NewProps().Int("page", i+1).Text("text", page).Done(),
		})
		for text := range strings.Lines(page) {
			d.unmarkedMentions(text, line)
			line++
		}
		b.Close()
		clear(d.mentioned)
	}
	return nil
}

// unmarkedMentions finds names in text that has no marks for code, by their spelling alone.
func (d *document) unmarkedMentions(text string, line int) {
	for word := range strings.FieldsSeq(text) {
		name, _, isCall := strings.Cut(strings.TrimLeft(word, "(\"'“‘`"), "(")
		name = strings.TrimRight(name, ".,;:!?)\"'”’`")
		hasHump := strings.ContainsFunc(name[min(1, len(name)):], unicode.IsUpper) && strings.ContainsFunc(name, unicode.IsLower)
		switch {
		case isCall && !strings.Contains(word, "(s)"):
			d.mention(name+"()", line)
		case hasHump || strings.ContainsAny(name, "_./"):
			d.mention(name, line)
		}
	}
}
