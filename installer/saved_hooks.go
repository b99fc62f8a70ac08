package installer

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/hook"
)

// savedHooks lists the handlers of ours that stand where the item belongs, as they are now.
func savedHooks(h agents.Host, item agents.Item) []handler {
	var handlers []handler
	switch file, _ := readFile(item.File); {
	case !file.exists:
	case item.Kind == agents.Hook:
		root := readSetting(item.File, item.Format)
		handlers = task{claim: claim{Item: item}}.handlers(root)
	case filepath.Ext(item.File) == ".json" && h.OS == "windows":
		handlers = hookFileHandlers(file.data, "powershell")
	case filepath.Ext(item.File) == ".json":
		handlers = hookFileHandlers(file.data, "bash")
	case !item.Stray:
		for line := range strings.Lines(strings.TrimPrefix(string(file.data), "\uFEFF")) {
			handlers = append(handlers, handler{command: strings.TrimSpace(line)})
		}
	}
	return slices.DeleteFunc(handlers, func(found handler) bool {
		return !found.isPlain() && !found.isAdapted() && !hookScript().MatchString(found.command)
	})
}

var errUnknownVariable = errors.New("holds a variable that only the agent can fill in")

// program finds the file that the handler starts.
func (h handler) program(host agents.Host) (string, error) {
	words := h.words()
	command := words[0]
	switch at := slices.Index(words, agents.HookCommand); {
	case hookScript().MatchString(h.command) && exists(h.command):
		command = h.command
	case hookScript().MatchString(h.command):
		command = words[len(words)-1]
	case h.isAdapted() && at > 0 && namesProgram(words[at-1]):
		command = words[at-1]
	}
	if h.args != nil && (strings.HasPrefix(command, "~") || strings.HasPrefix(command, "$HOME")) {
		return "", fmt.Errorf("%s is started without a shell, so nothing expands it", printable(command))
	}
	expanded, isKnown := expand(host, command)
	if !isKnown {
		return "", fmt.Errorf("%s %w", printable(command), errUnknownVariable)
	}
	path := locateProgram(host, expanded)
	if path == "" {
		return "", errNotFound(command)
	}
	return path, nil
}

func errNotFound(command string) error {
	if strings.ContainsAny(command, `/\`) {
		return fmt.Errorf("%s cannot be started: no such file, or it is not executable", printable(command))
	}
	return fmt.Errorf("%s cannot be started: it is not on PATH", printable(command))
}

// IsAnsweredElsewhere reports whether the agent also runs a working hook of ours for this event in a
// scope that comes before this one. The hook in the later scope then stays silent.
func IsAnsweredElsewhere(agentID string, scope agents.Scope, at hook.Occasion) bool {
	a := agents.Find(agentID)
	in, err := New(Engine{})
	if a == nil || err != nil {
		return false
	}
	in.host.WorkDir = at.Dir
	return in.isAnsweredElsewhere(a, scope, at)
}

func (in *Installer) isAnsweredElsewhere(a *agents.Agent, scope agents.Scope, at hook.Occasion) bool {
	// An agent that borrows another's hook file gets its reply from its own, in either scope.
	if at.HasTimestamp && a.HookBorrower != "" && in.isAnsweredElsewhere(agents.Find(a.HookBorrower), agents.PluginScope, at) {
		return true
	}
	if scope == agents.UserScope {
		return false
	}
	items := a.HookItems(in.host, "")
	if scope == agents.PluginScope {
		items = append(items, a.HookItems(in.host, in.projectRoot())...)
	}
	for _, item := range items {
		if item.Kind == agents.Hook && !strings.EqualFold(item.Key[len(item.Key)-1], at.Event) {
			continue
		}
		for _, h := range savedHooks(in.host, item) {
			// A hook that was copied from a repository into the user's file must not yield to itself.
			yields := strings.Contains(h.line(), "--scope "+string(scope))
			if _, err := h.program(in.host); err == nil && !yields {
				return true
			}
		}
	}
	return false
}
