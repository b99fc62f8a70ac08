package tools

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// These functions give agents' hooks a few lines of context, or "". They read the graph as it is, so they never wait.

const (
	maxHookSymbols   = 5
	shortestHookWord = 4
)

// SessionContext tells an agent that starts in an indexed project how to use the graph.
func SessionContext(view *workspace.View, agentType string) string {
	advice := "Before grep or file reads, use recall for how something works, search_graph to find symbols, " +
		"trace_path for callers and callees, and get_code_snippet for source."
	switch agentType = strings.ToLower(agentType); {
	case strings.Contains(agentType, "scout"):
		advice = "Make a few narrow calls of search_graph, trace_path and get_code_snippet. Report what you find as provisional, and claim no absence."
	case strings.Contains(agentType, "audit"):
		advice = "Be exhaustive: page through every result, trace both ways with include_tests and include_unproven, " +
			"call check_index_coverage for each scope, and read the source where it reports gaps."
	}
	return fmt.Sprintf("codebase-memory-mcp has this repository indexed as project %q. %s", view.Project.Name, advice)
}

// SearchContext names the symbols that hold a word.
func SearchContext(view *workspace.View, word string) string {
	name, err := query.CompilePattern(regexp.QuoteMeta(word), true)
	if err != nil {
		return ""
	}
	filter := query.Filter{Name: name}
	for label := range graph.LabelCount {
		if !label.IsContainer() && label != graph.Section && label != graph.Branch {
			filter.Labels = append(filter.Labels, label)
		}
	}
	g := view.Graph
	ids, total := query.Search(g, &filter, maxHookSymbols)
	if total == 0 {
		return ""
	}
	text := fmt.Sprintf("codebase-memory-mcp: %d of %s matching %q (trace_path gives callers, search_graph the rest):", len(ids), counted(total, "symbol"), word)
	for _, id := range ids {
		text += fmt.Sprintf("\n- %s %s %s", g.Label(id), lastCell(clip(query.ShortName(g, id), 120)), lastCell(place(g, id)))
	}
	return text
}

// SearchWord is the longest identifier in a regular expression or glob, or "" when none is long enough to look up.
func SearchWord(pattern string) (longest string) {
	escaped := false
	isSeparator := func(r rune) bool {
		afterBackslash := escaped
		escaped = r == '\\' && !escaped
		return afterBackslash || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	for word := range strings.FieldsFuncSeq(clip(pattern, 1000), isSeparator) {
		if len(word) >= shortestHookWord && len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// FileContext warns an agent that read a file of what the graph lacks of it.
func FileContext(view *workspace.View, absolutePath string) string {
	file := path.Clean(relativePath(view.Project.Root, absolutePath))
	state, _ := view.Graph.FileState(file)
	gaps := describeGaps(file, state, 1, lastLine)
	if gaps == "" {
		return ""
	}
	return "codebase-memory-mcp: " + gaps + ". Trust the source over the graph there."
}
