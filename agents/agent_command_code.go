package agents

func init() {
	register(Agent{
		ID:           "command-code",
		Name:         "Command Code",
		Evidence:     vendorDocs,
		Rejects:      strictJSON,
		root:         "~/.commandcode",
		config:       "$root/mcp.json",
		dialect:      standard,
		project:      ".mcp.json",
		instructions: blockIn("$root/AGENTS.md"),
		skills:       sharedSkills,
		// A subagent that lists no tools gets none.
		subagents: subagents{dir: "$root/agents", render: func(s subagent) string {
			return s.markdown("tools: " + toJSON(s.tools(doubleUnderscorePrefix, "read_file", "grep", "glob")))
		}},
		repo: repository{instructions: blockIn(agentsFile), skills: ".commandcode/skills", subagents: ".commandcode/agents"},
	})
}
