package tools

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/references"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// These functions give agents' hooks a few lines of context, or "". They read the graph as it is, so they never wait.

const maxHookSymbols = 2

// SessionContext tells an agent that starts in an indexed project how to use the graph.
func SessionContext(view *workspace.View) string {
	return fmt.Sprintf("codebase-memory-mcp has indexed %q: try recall and find_references before grep.", view.Project.Name)
}

// SearchContext gives what a text search for a symbol's name cannot: its definition, and how many use it.
func SearchContext(view *workspace.View, name string) string {
	glances, others := references.In(view).Glances(name, maxHookSymbols)
	if len(glances) == 0 {
		return ""
	}
	var sentences []string
	for _, glance := range glances {
		sentences = append(sentences, fmt.Sprintf("%s is defined at %s:%d%s.",
			lastCell(clip(query.ShortName(view.Graph, glance.Node), 120)), lastCell(view.Graph.File(glance.Node)), glance.Line, describeUsers(glance)))
	}
	if others > 0 {
		sentences = append(sentences, fmt.Sprintf("Namesakes: %d more.", others))
	}
	return strings.Join(sentences, " ") + " find_references lists the uses."
}

// describeUsers never says that there are none: a hook does not see the edits since the last index.
func describeUsers(glance references.Glance) (text string) {
	if glance.Users > 0 {
		text = ", " + counted(glance.Users, "user")
	}
	if glance.Unsure > 0 {
		text += ", " + counted(glance.Unsure, "possible user")
	}
	return text
}

var wholeName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\\b|\\<)?([\pL_][\pL\pN_]{2,199})(?:\\b|\\>)?$`)
})

// SearchWord is the name that a search's pattern consists of, apart from word boundaries, or "".
func SearchWord(pattern string) string {
	if match := wholeName().FindStringSubmatch(pattern); match != nil {
		return match[1]
	}
	return ""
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
