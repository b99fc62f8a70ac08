package agents

func init() {
	register(Agent{
		ID:       "deepagents",
		Name:     "Deep Agents",
		Evidence: vendorDocs,
		root:     "~/.deepagents",
		binaries: []string{"dcode"},
		config:   "$root/.mcp.json",
		dialect:  standard,
		project:  ".deepagents/.mcp.json > .mcp.json",
		repo:     repository{instructions: blockIn(agentsFile), skills: projectSkills},
	})
}
