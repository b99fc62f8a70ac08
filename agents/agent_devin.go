package agents

func init() {
	register(Agent{
		ID:           "devin",
		Name:         "Devin",
		Evidence:     peersOnly,
		root:         "windows:$app/devin | ~/.config/devin",
		binaries:     []string{"devin"},
		config:       "$root/mcp_config.json",
		dialect:      standard,
		former:       []location{"$root/config.json"},
		project:      ".devin/mcp_config.json",
		instructions: blockIn("$root/AGENTS.md"),
		skills:       "$root/skills",
		hooks: hooks{
			file: "posix:$root/config.json",
			// SessionStart is left out, as the first prompt brings the same text.
			events:       []event{{name: "UserPromptSubmit"}, {name: "PostCompaction"}},
			formerEvents: []string{"SessionStart"},
			dialect:      "devin",
			timeout:      fiveSeconds,
		},
		repo: repository{instructions: blockIn(agentsFile), skills: ".devin/skills", hooks: ".devin/config.json"},
	})
}
