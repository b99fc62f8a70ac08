package agents

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Part is something that a user can choose to install.
type Part string

// The parts.
const (
	MCP          Part = "mcp"
	Instructions Part = "instructions"
	Skills       Part = "skills"
	Subagents    Part = "subagents"
	Hooks        Part = "hooks"
)

// AllParts lists the parts in the order in which they are installed.
func AllParts() []Part { return []Part{MCP, Instructions, Skills, Subagents, Hooks} }

// Format is the syntax of a file. JSON includes comments and trailing commas.
type Format string

// The formats.
const (
	JSON  Format = "json"
	JSON5 Format = "json5"
	TOML  Format = "toml"
	YAML  Format = "yaml"
	Text  Format = "text"
)

// Kind says how an item sits in its file.
type Kind string

// The kinds.
const (
	Server       Kind = "server"        // the value at Key
	ListedServer Kind = "listed-server" // the item named ServerName in the list at Key
	Hook         Kind = "hook"          // an item of the list at Key that runs hook-augment
	Listed       Kind = "listed"        // a string in the list at Key
	Block        Kind = "block"         // lines between markers
	File         Kind = "file"          // the whole file
)

// Item is one thing that belongs in an agent's files.
type Item struct {
	Part   Part
	Kind   Kind
	File   string
	Format Format
	Key    []string
	// Value is text for a Block or File, and JSON otherwise.
	Value      string
	Executable bool
	// MaxBytes is the size past which the agent ignores the file, or zero.
	MaxBytes int
	// Seed is what a new file starts with, or empty.
	Seed string
	// Stray marks a place where the item does not belong, but where an earlier install may have put it.
	Stray bool
}

// Scope says whose files an item is in.
type Scope string

// The scopes. Where an agent has our hooks in several, the first of these answers.
const (
	UserScope    Scope = ""
	ProjectScope Scope = "project"
	PluginScope  Scope = "plugin"
)

// UserItems lists what belongs in the user's own files. An error says that the agent cannot be set up
// on this host. If it only has yet to create its config, the items come with the error.
func (a *Agent) UserItems(h Host, s Setup) (items []Item, err error) {
	if len(a.Parts()) == 0 {
		return nil, fmt.Errorf("%s has only a project file; pass --scope project", a.ID)
	}
	l := locator{Host: h, agent: a}
	config := l.find(a.config)
	switch {
	case a.config != "" && len(config.all) == 0:
		return nil, fmt.Errorf("%s does not run on %s", a.Name, h.OS)
	case a.config != "" && config.path == "":
		config.path = config.all[0]
		err = fmt.Errorf("%s must create %s itself; start it once, then try again", a.Name, config.path)
	}
	items, failure := l.items(config, s)
	if failure != nil {
		return nil, failure
	}
	return append(items, l.leftoverItems(items)...), err
}

func (l locator) items(config place, s Setup) ([]Item, error) {
	if s.URL != "" && l.agent.remote == "" {
		return nil, fmt.Errorf("no way is known for %s to take a server's token from a variable; add the URL in the agent itself", l.agent.Name)
	}
	items := slices.Concat(l.serverItems(config, s), l.instructionItems(s), l.skillItems(s))
	if s.URL != "" {
		// Hooks read indexes on this machine, and some subagents start a server of their own.
		return items, nil
	}
	return slices.Concat(items, l.subagentItems(s), l.hookItems(s)), nil
}

// leftoverItems finds the files that only the C program wrote.
func (l locator) leftoverItems(ours []Item) (items []Item) {
	add := func(part Part, where ...location) {
		for _, pattern := range where {
			for _, file := range l.find(pattern).all {
				if exists(file) && !slices.ContainsFunc(ours, func(item Item) bool { return item.File == file }) {
					items = append(items, Item{Part: part, Kind: File, File: file, Format: Text, Stray: true})
				}
			}
		}
	}
	add(Skills, "$root/skills/codebase-memory-*/SKILL.md")
	add(Hooks, "$root/hooks/cbm-*", "$root/hooks/codebase-memory-*.sh", "$root/hooks/codebase-memory-*.ps1")
	add(MCP, l.agent.leftovers...)
	return items
}

// toJSON spells a value in a way that YAML front matter accepts too.
func toJSON(v any) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // only strings, numbers and collections of them come here
	return strings.ReplaceAll(strings.TrimSpace(b.String()), "\x7f", `\u007f`)
}

func ownFile(part Part, path, text string) Item {
	return Item{Part: part, Kind: File, File: filepath.Clean(path), Format: Text, Value: text}
}
