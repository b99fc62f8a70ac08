package agents

func init() {
	register(Agent{
		ID:           "junie",
		Name:         "Junie",
		Evidence:     peersOnly,
		root:         "~/.junie",
		config:       "$root/mcp/mcp.json",
		dialect:      standard,
		project:      ".junie/mcp/mcp.json",
		instructions: blockIn("$root/AGENTS.md"),
		skills:       "$root/skills",
		// Junie filters by server and not by tool, so only the prompt keeps these from the graph's write tools.
		subagents: subagents{dir: "$root/agents", render: func(s subagent) string {
			return s.markdown(`tools: ["Read", "Grep", "Glob"]`, "mcpServers: ["+ServerName+"]")
		}},
		repo: repository{
			instructions: blockIn("?.junie/AGENTS.md > +AGENTS.md > ?.junie/guidelines.md"), skills: ".junie/skills",
			subagents: ".junie/agents",
		},
	})
}
