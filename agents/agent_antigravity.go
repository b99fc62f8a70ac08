package agents

func init() {
	register(Agent{
		ID:           "antigravity",
		Name:         "Antigravity",
		Evidence:     peersOnly,
		root:         "~/.gemini/config",
		signs:        []location{"~/.gemini/antigravity-cli"},
		binaries:     []string{"agy", "antigravity"},
		config:       "$root/mcp_config.json",
		dialect:      standard,
		project:      ".agents/mcp_config.json",
		instructions: blockIn("~/.gemini/GEMINI.md"),
		subagents:    plainSubagents,
		repo:         repository{instructions: ruleIn(".agents/rules"), skills: projectSkills, subagents: ".agents/agents"},
	})
}
