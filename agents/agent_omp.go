package agents

func init() {
	register(Agent{
		ID:       "omp",
		Name:     "Oh My Pi",
		Evidence: vendorDocs,
		root:     "~/.omp/profiles/$OMP_PROFILE/agent | ~/.omp/profiles/$PI_PROFILE/agent | $PI_CODING_AGENT_DIR | ~/.omp/agent",
		// Pi sets the same variable, so the root it names does not show that this agent is there.
		detection:    bySigns,
		signs:        []location{"~/.omp/agent", "~/.omp/profiles"},
		binaries:     []string{"omp"},
		config:       "$root/mcp.json",
		dialect:      typed,
		project:      ".omp/mcp.json",
		instructions: blockIn("$root/AGENTS.md"),
		skills:       "$root/skills",
		subagents: subagents{dir: "$root/agents", render: func(s subagent) string {
			return s.markdown("tools: "+toJSON(s.tools("mcp__codebase_memory_mcp_", "read", "grep", "glob")), "read-summarize: false")
		}},
		repo: repository{instructions: blockIn(agentsFile), skills: ".omp/skills", subagents: ".omp/agents"},
	})
}
