package tools

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact/selection"
)

// These keep a review within the 65,536 characters of a comment on a pull request.
const (
	mostPageRows     = 25
	mostPageRowBytes = 240
	mostPageCommands = 4
)

// reviewPage is a review's form for people. Every text that it gets may come from the repository.
type reviewPage interface {
	title(text string)
	heading(text string)
	item(text string)
	commands(lines []string)
	String() string
}

func writeReview(p reviewPage, diff *impact.Diff, report *impact.Report, memories, notices []string) string {
	section := func(heading string, items []string) {
		if len(items) > 0 {
			p.heading(heading)
		}
		for _, item := range page(items, 0, mostPageRows) {
			p.item(clip(item, mostPageRowBytes))
		}
		if len(items) > mostPageRows {
			p.item(fmt.Sprintf("and %d more, which the JSON form lists", len(items)-mostPageRows))
		}
	}
	if len(diff.Files) == 0 {
		p.title("Nothing differs from " + diff.Base)
		section("Notices", notices)
		return p.String()
	}
	p.title(fmt.Sprintf("Risk %s: %s changed against %s", report.Risk, counted(len(diff.Files), "file"), diff.Base))
	for _, reason := range report.Reasons {
		p.item(reason)
	}
	rows := pageRowsOf(report)
	section("Still named", rows.leftovers)
	section("Calls that no longer fit", rows.misfits)
	section("Still requested", rows.stranded)
	section("Changed symbols", rows.symbols)
	section("Memories", memories)
	section("Dependents", rows.dependents)
	section("Routes", rows.routes)
	tests := report.Tests
	if len(tests.Tests) == 0 {
		p.heading("No test is known to reach the change")
	}
	section(fmt.Sprintf("Tests to run: %d of %s, nearest first", len(tests.Tests), counted(len(tests.Suite), "file")), rows.tests)
	if tests.Commands != nil {
		p.commands(tests.Commands)
	}
	section("Why the list of tests is wider", tests.Widened)
	section("Notices", notices)
	return p.String()
}

type pageRows struct{ leftovers, misfits, stranded, symbols, dependents, routes, tests []string }

func pageRowsOf(report *impact.Report) (rows pageRows) {
	g := report.Graph
	for _, s := range report.Symbols {
		row := fmt.Sprintf("%s %s:%d %s, %s", s.Name(), s.File, s.StartLine, s.Kind, s.Risk)
		if s.Was != "" {
			row += ", was " + s.Was
		}
		if s.Dependents > 0 {
			row += ", " + counted(s.Dependents, "dependent")
		}
		rows.symbols = append(rows.symbols, row)
		for _, misfit := range s.Misfits {
			rows.misfits = append(rows.misfits, fmt.Sprintf("%s %s:%d %s", s.OldName(), g.File(misfit.From), misfit.Line, misfit.Description()))
		}
	}
	for _, left := range impact.Leftovers(report.Symbols) {
		rows.leftovers = append(rows.leftovers, fmt.Sprintf("%s %s:%d %s", left.Name, left.File, left.Line, left.Certainty))
	}
	for _, r := range report.Stranded {
		rows.stranded = append(rows.stranded, fmt.Sprintf("%s %s %s:%d", r.Method, r.Path, r.File, r.Line))
	}
	for _, x := range report.Impacted {
		rows.dependents = append(rows.dependents, fmt.Sprintf("%s %s:%d", query.ShortName(g, x.Node), g.File(x.Node), g.StartLine(x.Node)))
	}
	for _, r := range report.Routes {
		cells := routeCells(g, r.Route, r.Handler)
		rows.routes = append(rows.routes, fmt.Sprintf("%s %s %s:%d", cells[0], cells[1], cells[3], cells[4]))
	}
	for _, test := range report.Tests.Tests {
		switch test.Way {
		case selection.Proven, selection.Unbounded:
			rows.tests = append(rows.tests, test.Path)
		default:
			rows.tests = append(rows.tests, test.Path+" by "+test.Way.String())
		}
	}
	return rows
}

// visible spells out the characters that would move a terminal's cursor or turn text around.
func visible(text string) string {
	var shown strings.Builder
	for _, c := range text {
		if unicode.IsPrint(c) {
			shown.WriteRune(c)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(c), "'"))
		}
	}
	return shown.String()
}

type plainPage struct{ strings.Builder }

func (p *plainPage) title(text string)   { p.WriteString(visible(text) + "\n") }
func (p *plainPage) heading(text string) { p.WriteString("\n" + text + "\n") }
func (p *plainPage) item(text string)    { p.WriteString("  " + visible(text) + "\n") }

func (p *plainPage) commands(lines []string) {
	p.heading("Run them with")
	for _, line := range lines {
		p.item(line)
	}
}

type markdownPage struct{ strings.Builder }

func (p *markdownPage) title(text string)   { p.WriteString("## " + inMarkdown(text) + "\n\n") }
func (p *markdownPage) item(text string)    { p.WriteString("- " + inMarkdown(text) + "\n") }
func (p *markdownPage) heading(text string) { p.WriteString("\n### " + text + "\n\n") }

func (p *markdownPage) commands(lines []string) {
	var text string
	for i, line := range lines {
		if i >= mostPageCommands && len(text) > mostPageRows*mostPageRowBytes {
			text += fmt.Sprintf("# and %d more, which the JSON form lists\n", len(lines)-i)
			break
		}
		text += visible(line) + "\n"
	}
	fence := fenceFor(text, 3)
	p.WriteString("\n" + fence + "sh\n" + text + fence + "\n")
}

var (
	proseWord = regexp.MustCompile(`^\pL+('s)?$|^[0-9]+$`)
	backticks = regexp.MustCompile("`+")
)

// inMarkdown puts all but plain words in code spans, where nothing is markup, a link or a mention.
func inMarkdown(text string) string {
	words := strings.Fields(visible(text))
	for i, word := range words {
		bare := strings.TrimRight(word, ",:;")
		if proseWord.MatchString(bare) || bare == "" {
			continue
		}
		fence, padding := fenceFor(bare, 1), ""
		if len(fence) > 1 {
			padding = " "
		}
		words[i] = fence + padding + bare + padding + fence + word[len(bare):]
	}
	return strings.Join(words, " ")
}

// fenceFor is a run of backticks that is longer than any in a text.
func fenceFor(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
