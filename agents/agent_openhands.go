package agents

func init() {
	register(Agent{
		ID:       "openhands",
		Name:     "OpenHands",
		Evidence: vendorDocs,
		root:     "$OPENHANDS_PERSISTENCE_DIR | ~/.openhands",
		binaries: []string{"openhands"},
		config:   "$root/mcp.json",
		dialect:  standard,
		skills:   "~/.agents/skills",
		repo:     repository{instructions: blockIn(agentsFile), skills: ".openhands/skills"},
	})
}
