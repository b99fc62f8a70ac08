package agents

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

const (
	pluginName        = "codebase-memory"
	pluginDescription = "A code graph for finding who uses what and what a change breaks. Needs " + ServerName + " on PATH."
)

// Plugins gives the files of the Claude Code plugin, its marketplace and the Gemini CLI extension, by
// their paths in this project. They hold the texts that the installer writes.
func Plugins(tools func(profile string) []string) map[string]string {
	const claude, gemini = "packaging/plugins/claude-code", "packaging/plugins/gemini"
	s := Setup{Server: []string{ServerName}, Program: []string{ServerName}, Tools: tools}
	about := fmt.Sprintf(`"name": %q, "description": %q`, pluginName, pluginDescription)
	authors := `{"name": "The ` + ServerName + ` authors"}`
	servers := fmt.Sprintf(`"mcpServers": {%q: {"command": %[1]q}}`, ServerName)
	files := map[string]string{
		".claude-plugin/marketplace.json": indentJSON(fmt.Sprintf(`{"name": %q, "description": %q, "owner": %s, "plugins": [{%s, "source": "./%s"}]}`,
			ServerName, pluginDescription, authors, about, claude)),
		claude + "/.claude-plugin/plugin.json": indentJSON(`{` + about + `, "author": ` + authors + `}`),
		claude + "/.mcp.json":                  indentJSON(`{` + servers + `}`),
		gemini + "/gemini-extension.json":      indentJSON(`{` + about + `, "version": "1.0.0", ` + servers + `}`),
		gemini + "/GEMINI.md":                  instructionText,
	}
	addPluginParts(files, gemini, registry["gemini"], s)
	addPluginParts(files, claude, registry["claude-code"], s)
	for name, text := range files {
		// Claude Code puts the plugin's name into the ids of its tools.
		if strings.HasPrefix(name, claude) {
			files[name] = strings.ReplaceAll(text, doubleUnderscorePrefix, "mcp__plugin_"+pluginName+"_"+ServerName+"__")
		}
	}
	return files
}

// addPluginParts adds the skill, subagents and hooks, which both agents lay out alike.
func addPluginParts(files map[string]string, dir string, a *Agent, s Setup) {
	plugin := &Agent{ID: a.ID, skills: "skills", subagents: a.subagents, hooks: a.hooks}
	plugin.subagents.dir, plugin.hooks.file = "agents", "hooks/hooks.json"
	l := locator{Host: Host{OS: "linux", WorkDir: dir}, agent: plugin, scope: PluginScope}
	items, _ := l.items(place{}, s) // only an MCP entry can fail
	var events []string
	for _, item := range items {
		switch {
		case item.Kind == File:
			files[filepath.ToSlash(item.File)] = item.Value
		case !item.Stray:
			events = append(events, fmt.Sprintf("%q: [%s]", item.Key[1], item.Value))
		}
	}
	files[path.Join(dir, "hooks/hooks.json")] = indentJSON(`{"hooks": {` + strings.Join(events, ", ") + `}}`)
}

func indentJSON(text string) string {
	var indented bytes.Buffer
	_ = json.Indent(&indented, []byte(text), "", "  ") // the texts above are well formed
	return indented.String() + "\n"
}
