package embedded

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/python"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var jupyter = &extract.Language{
	Name: "jupyter", Title: "Jupyter notebook", Aliases: []string{"ipynb"}, Tier: graph.Typed, Extensions: []string{".ipynb"},
	Extracts: []string{"all that Python cells give", "headings"}, Rules: python.Rules, Extract: extractNotebook,
}

// cell has a notebook's code or prose as the file holds it: usually a string on a line for each of its lines.
type cell struct {
	Type   string          `json:"cell_type"`
	Source json.RawMessage `json:"source"`
}

// extractNotebook gives each definition the line of the file that holds it, so that answers can show that line.
func extractNotebook(b *extract.Builder, source string) error {
	var notebook struct {
		Cells    []cell
		Metadata struct{ Kernelspec struct{ Language string } }
	}
	if err := json.Unmarshal([]byte(source), &notebook); err != nil {
		return fmt.Errorf("not a notebook: %w", err)
	}
	language := cmp.Or(notebook.Metadata.Kernelspec.Language, "python")
	offset, line := 0, 1
	for _, c := range notebook.Cells {
		at := indexOfSource(source[offset:], string(c.Source))
		if at < 0 {
			continue
		}
		line += strings.Count(source[offset:offset+at], "\n")
		offset += at + 1
		lines, first, spread := c.lines(line)
		switch {
		case c.Type == "markdown":
			headings(b, lines, first, spread)
		case c.Type != "code":
		case !strings.HasPrefix(strings.ToLower(language), "python"):
			b.Gap("its cells are in "+language+", and only Python is read", first, first+len(lines)*spread)
		default:
			if err := code(b, lines, first, spread); err != nil {
				return err
			}
		}
	}
	return nil
}

// indexOfSource finds the value of the next "source" key that is written like this.
func indexOfSource(text, value string) int {
	for at := 0; value != ""; {
		length := strings.Index(text[at:], `"source"`)
		if length < 0 {
			break
		}
		at = len(text) - len(strings.TrimLeft(text[at+length+len(`"source"`):], ": \t\n"))
		if strings.HasPrefix(text[at:], value) {
			return at
		}
	}
	return -1
}

// lines also gives the line of the file where they start, and 1 if each has its own or else 0.
func (c cell) lines(line int) (lines []string, first, spread int) {
	if json.Unmarshal(c.Source, &lines) == nil && bytes.Count(c.Source, []byte("\n")) > len(lines) {
		return lines, line + 1, 1
	}
	var whole string
	if json.Unmarshal(c.Source, &whole) != nil {
		whole = strings.Join(lines, "")
	}
	return slices.Collect(strings.Lines(whole)), line, 0
}

func headings(b *extract.Builder, lines []string, first, spread int) {
	fenced := false
	for i, line := range lines {
		fenced = fenced != strings.HasPrefix(line, "```")
		if title := strings.TrimLeft(line, "#"); title != line && strings.HasPrefix(title, " ") && !fenced {
			b.Define(extract.Definition{Label: graph.Section, Name: facts.Clip(strings.TrimSpace(title), 160), StartLine: first + i*spread, Unbound: true})
		}
	}
}

// code turns the lines that IPython keeps for itself into statements that do nothing.
func code(b *extract.Builder, lines []string, first, spread int) error {
	var script strings.Builder
	for i, line := range lines {
		command := strings.TrimLeft(line, " \t")
		if i == 0 && strings.HasPrefix(line, "%%") && !strings.HasPrefix(line, "%%time") && !strings.HasPrefix(line, "%%capture") {
			return nil
		}
		if len(command) > 1 && strings.ContainsAny(command[:1], "%!?") && !strings.ContainsAny(command[1:2], " =") {
			line = line[:len(line)-len(command)] + "pass\n"
		}
		script.WriteString(line)
	}
	if spread == 0 {
		defer b.OnOneLine(first)()
	} else {
		b.SetLineOffset(first - 1)
		defer b.SetLineOffset(0)
	}
	return python.ExtractScript(b, script.String()+"\n")
}
