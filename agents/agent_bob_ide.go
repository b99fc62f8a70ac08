package agents

func init() {
	register(Agent{
		ID:           "bob-ide",
		Name:         "IBM Bob IDE",
		Evidence:     peersOnly,
		root:         "~/.bob",
		detection:    byConfig,
		config:       "?$root/settings/mcp.json > ?$root/mcp.json > ?$root/settings/mcp_settings.json > ?$root/mcp_settings.json",
		dialect:      standard,
		project:      ".bob/mcp.json",
		instructions: ruleIn("$root/rules"),
		skills:       "$root/skills",
		repo:         repository{instructions: ruleIn(".bob/rules"), skills: ".bob/skills"},
	})
}
