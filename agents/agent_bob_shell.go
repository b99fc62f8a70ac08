package agents

func init() {
	register(Agent{
		ID:           "bob-shell",
		Name:         "IBM Bob Shell",
		Evidence:     peersOnly,
		root:         "~/.bob",
		detection:    bySigns,
		binaries:     []string{"bob"},
		config:       "?$root/settings/mcp.json > $root/mcp_settings.json",
		dialect:      standard,
		project:      ".bob/mcp.json",
		instructions: ruleIn("$root/rules"),
		repo:         repository{instructions: ruleIn(".bob/rules")},
	})
}
