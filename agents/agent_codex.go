package agents

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
)

func init() {
	register(Agent{
		ID:       "codex",
		Name:     "Codex",
		Evidence: ranClient,
		Notes:    map[Part]string{Hooks: "skips new hooks until you trust them with /hooks"},
		root:     "$CODEX_HOME | ~/.codex",
		binaries: []string{"codex"},
		config:   "$root/config.toml",
		// Codex passes on only the variables that the entry names.
		dialect:      tomlMap.holding("standard with env_vars", `{"command": BIN, "args": ARGS, "env_vars": ["CBM_CACHE_DIR", "CBM_DATA_DIR", "CBM_ALLOWED_ROOT", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]}`),
		project:      ".codex/config.toml",
		instructions: blockIn("$override | $root/AGENTS.md"),
		skills:       sharedSkills,
		subagents:    subagents{dir: "$root/agents", suffix: ".toml", render: codexSubagent},
		hooks: hooks{
			file:         "?$root/hooks.json > $root/config.toml",
			events:       []event{sessionStart, subagentStart},
			timeout:      fiveSeconds,
			windowsShell: PowerShell,
			windowsField: "command_windows",
		},
		variables: map[string]func(locator) string{"override": codexOverride},
		repo: repository{
			instructions: blockIn(agentsFile), skills: projectSkills,
			subagents: ".codex/agents", hooks: "?.codex/hooks.json > .codex/config.toml",
		},
		remote: `{"url": URL, "bearer_token_env_var": "` + TokenVariable + `"}`,
	})
}

// codexOverride is the file that Codex reads in place of AGENTS.md, as long as it has any text.
func codexOverride(l locator) string {
	path := l.find("$root/AGENTS.override.md").path
	if text, _ := os.ReadFile(path); len(bytes.TrimSpace(text)) == 0 {
		return ""
	}
	return path
}

func codexSubagent(s subagent) string {
	text := fmt.Sprintf(`name = %s
description = %s
sandbox_mode = "read-only"
developer_instructions = %s

[mcp_servers.%s]
command = %s
args = %s
enabled_tools = %s
`, toJSON(s.name), toJSON(s.description), toJSON(s.prompt), ServerName, toJSON(s.Server[0]), jsonList(s.Server[1:]), toJSON(s.tools("")))
	for _, name := range slices.Sorted(maps.Keys(s.Env)) {
		text += fmt.Sprintf("env.%s = %s\n", name, toJSON(s.Env[name]))
	}
	return text
}
