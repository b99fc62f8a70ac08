package agents

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// HookCommand is the subcommand that hooks run.
const HookCommand = "hook-augment"

// hooks is how an agent runs commands whose output it adds to the model's context.
type hooks struct {
	file   location
	events []event
	// formerEvents were hooked by the C program, to no effect.
	formerEvents []string
	// dialect is passed to hook-augment.
	dialect string
	// timeout is in the agent's own unit.
	timeout int
	// takesArgs says that the agent can start a program with a list of arguments, and no shell.
	// takesArgsOnWindows limits that to Windows, for an agent that shares its file with builds that may not.
	takesArgs, takesArgsOnWindows bool
	// windowsShell runs the command on Windows. Elsewhere a POSIX shell does.
	windowsShell Shell
	// shellField is the handler's key that names the shell, for an agent whose default on Windows is cmd.
	shellField string
	// windowsField is the handler's key for a command that replaces the usual one on Windows.
	windowsField string
	// bareFile names a file whose events need no "hooks" key around them, though it may have one.
	bareFile string
	// custom replaces the nested shape that most agents share.
	custom func(hookSite) []Item
}

type event struct{ name, matcher string }

const (
	fiveSeconds   = 5
	fiveSecondsMS = 5000
)

var (
	sessionStart  = event{name: "SessionStart"}
	subagentStart = event{name: "SubagentStart"}
)

// hookSite is an agent's hooks on one host.
type hookSite struct {
	hooks
	locator
	place
	setup Setup
}

func (l locator) hookItems(s Setup) []Item {
	site := hookSite{l.agent.hooks, l, l.find(l.agent.hooks.file), s}
	switch {
	case site.path == "":
		return nil
	case site.custom != nil:
		return site.custom(site)
	default:
		return site.nested(site.commandFields())
	}
}

func (h hookSite) words() []string {
	words := append(slices.Clone(h.setup.Program), HookCommand)
	if h.dialect != "" {
		words = append(words, "--dialect", h.dialect)
	}
	if h.scope != UserScope {
		words = append(words, "--scope", string(h.scope), "--agent", h.agent.ID)
	}
	for _, variable := range h.setup.folderVariables() {
		words = append(words, "--env", variable)
	}
	return words
}

func (h hookSite) command() string { return h.commandLine(h.windowsShell, h.words()...) }

// commandFields is the part of a handler that says what to run. A handler that is shared with other
// machines must work on every system, and be silent on one that lacks the program.
func (h hookSite) commandFields() string {
	words, isShared := h.words(), h.scope != UserScope
	command := func(line string) string { return `"command": ` + toJSON(line) }
	switch {
	case isShared && h.windowsField != "":
		return command(POSIX.optional(words)) + ", " + toJSON(h.windowsField) + ": " + toJSON(PowerShell.optional(words))
	case isShared && h.shellField != "":
		return command(POSIX.optional(words)) + ", " + toJSON(h.shellField) + `: "bash"`
	case isShared:
		return command(POSIX.Line(words...) + optionalInAnyShell)
	case (h.takesArgs || (h.takesArgsOnWindows && h.OS == "windows")) && !ExpandsInShell(words[0]):
		return command(words[0]) + `, "args": ` + jsonList(words[1:])
	case h.OS == "windows" && h.shellField != "":
		return command(h.command()) + ", " + toJSON(h.shellField) + `: "powershell"`
	default:
		return command(h.command())
	}
}

// nested gives each event a group with a matcher and one handler.
func (h hookSite) nested(commandFields string) []Item {
	handler := fmt.Sprintf(`{"type": "command", %s, "timeout": %d}`, commandFields, h.timeout)
	group := func(e event) string {
		if e.matcher == "" {
			return `{"hooks": [` + handler + `]}`
		}
		return `{"matcher": ` + toJSON(e.matcher) + `, "hooks": [` + handler + `]}`
	}
	var wanted, everywhere []Item
	events := slices.Clone(h.events)
	for _, name := range h.formerEvents {
		events = append(events, event{name: name})
	}
	for _, e := range events {
		for _, file := range h.all {
			everywhere = append(everywhere, hookItem(file, group(e), "hooks", e.name))
		}
	}
	for _, e := range h.events {
		key := []string{"hooks", e.name}
		if filepath.Base(h.path) == h.bareFile && h.Setting(h.path, JSON, "hooks") == nil {
			key = key[1:]
		}
		wanted = append(wanted, hookItem(h.path, group(e), key...))
	}
	return withStrays(wanted, everywhere)
}

func hookItem(file, value string, key ...string) Item {
	return Item{Part: Hooks, Kind: Hook, File: file, Format: Format(strings.TrimPrefix(filepath.Ext(file), ".")), Key: key, Value: value}
}

// HookItems lists only the agent's hooks: the user's, or with a dir those of that repository.
func (a *Agent) HookItems(h Host, dir string) []Item {
	l := locator{Host: h, agent: a}
	if dir != "" {
		l.WorkDir, l.agent, l.scope = dir, a.inRepository(), ProjectScope
	}
	return l.hookItems(Setup{Program: []string{ServerName}})
}
