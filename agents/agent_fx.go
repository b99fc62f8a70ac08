package agents

func init() {
	register(Agent{
		ID:           "fx",
		Name:         "fx",
		Evidence:     vendorDocs,
		root:         "~/.fx",
		config:       "$root/mcp.json",
		dialect:      argv.holding("command array", `{"type": "local", "command": ARGV, "enabled": true}`),
		instructions: blockIn("$root/AGENTS.md"),
		skills:       sharedSkills,
	})
}
