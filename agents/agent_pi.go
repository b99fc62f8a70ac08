package agents

func init() {
	register(Agent{
		ID:           "pi",
		Name:         "Pi",
		Evidence:     vendorDocs,
		root:         "$PI_CODING_AGENT_DIR | ~/.pi/agent",
		config:       "$root/mcp.json",
		dialect:      standard,
		project:      ".pi/mcp.json",
		instructions: blockIn("$root/AGENTS.md > ?$root/CLAUDE.md"),
		skills:       "$root/skills",
		repo:         repository{instructions: blockIn("AGENTS.md > ?CLAUDE.md"), skills: ".pi/skills"},
		leftovers:    []location{"$root/extensions/cbmem.ts"},
	})
}
