package agents

func init() {
	register(Agent{
		ID:           "codebuddy",
		Name:         "CodeBuddy",
		Evidence:     peersOnly,
		root:         "~/.codebuddy",
		binaries:     []string{"codebuddy"},
		config:       "$root/.mcp.json > $root/mcp.json > ~/.codebuddy.json",
		dialect:      typed,
		project:      ".mcp.json",
		instructions: blockIn("$root/CODEBUDDY.md"),
		skills:       "$root/skills",
		subagents:    subagents{dir: "$root/agents", render: func(s subagent) string { return s.markdown(s.claudeStyleTools(), "model: inherit") }},
		repo: repository{
			instructions: blockIn("CODEBUDDY.md > ?AGENTS.md"), skills: ".codebuddy/skills",
			subagents: ".codebuddy/agents",
		},
		projectDialect: standard,
		remote:         typedRemote,
	})
}
