package agents

func init() {
	register(Agent{
		ID:           "pochi",
		Name:         "Pochi",
		Evidence:     vendorDocs,
		root:         "~/.pochi",
		binaries:     []string{"pochi"},
		config:       "$root/config.jsonc",
		dialect:      standard.under("mcp"),
		project:      ".pochi/config.jsonc",
		instructions: blockIn("$root/README.pochi.md"),
		skills:       "$root/skills",
		subagents:    subagents{dir: "$root/agents", handoff: true, render: func(s subagent) string { return s.markdown("tools: [readFile]") }},
		repo:         repository{instructions: blockIn("README.pochi.md"), skills: ".pochi/skills", subagents: ".pochi/agents"},
	})
}
