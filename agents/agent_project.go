package agents

func init() {
	register(Agent{
		ID:        "project",
		Name:      "Any agent that reads .mcp.json",
		Evidence:  ranClient,
		detection: bySigns,
		dialect:   standard,
		project:   ".mcp.json",
		remote:    typedRemote,
	})
}
