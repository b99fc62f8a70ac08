package agents

func init() {
	register(Agent{
		ID:           "amp",
		Name:         "Amp",
		Evidence:     ranClient,
		root:         "$config/amp",
		config:       "$AMP_SETTINGS_FILE | $root/settings.json > $root/settings.jsonc",
		dialect:      standard.under("amp.mcpServers"),
		project:      ".amp/settings.json > .amp/settings.jsonc",
		instructions: blockIn("$root/AGENTS.md"),
		skills:       "~/.config/agents/skills",
		repo:         repository{instructions: blockIn("AGENTS.md > ?CLAUDE.md"), skills: projectSkills},
		leftovers:    []location{"~/.config/agents/skills/codebase-memory/mcp.json"},
		remote:       bearer(`"url": URL`, "${"+TokenVariable+"}"),
	})
}
