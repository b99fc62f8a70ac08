package engine

import (
	"log/slog"
	"path/filepath"
	"runtime/debug"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// SessionContext tells an agent that starts in cwd how to use the graph. It is "" outside an indexed project.
// Like the other functions for hooks, it reads the graph as it is, and never waits, scans or indexes.
func SessionContext(cwd string) string {
	return fromGraph(cwd, tools.SessionContext)
}

// SearchContext gives the definition and the users of the symbol that a text search's pattern names, or is "".
func SearchContext(cwd, pattern string) string {
	word := tools.SearchWord(pattern)
	if word == "" {
		return ""
	}
	return fromGraph(cwd, func(view *workspace.View) string { return tools.SearchContext(view, word) })
}

// FileContext warns of what the graph lacks of a file, or is "".
func FileContext(cwd, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(cwd, path)
	}
	dir := filepath.Dir(path)
	if paths.Holds(cwd, dir) {
		// The graph that the agent uses is that of its own folder.
		dir = cwd
	}
	return fromGraph(dir, func(view *workspace.View) string { return tools.FileContext(view, path) })
}

// fromGraph has nothing to say after any failure: a hook must never get in an agent's way.
func fromGraph(dir string, describe func(*workspace.View) string) string {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			slog.Debug("hook failed", "panic", cause)
		}
	}()
	w, err := workspace.New(workspace.Options{})
	if err != nil {
		return ""
	}
	defer w.Close()
	view, err := w.Peek(dir)
	if err != nil {
		return ""
	}
	defer view.Release()
	return describe(view)
}
