package agents

func init() {
	register(Agent{
		ID:           "warp",
		Name:         "Warp",
		Evidence:     vendorDocs,
		root:         "~/.warp",
		signs:        []location{"linux:$config/warp-terminal"},
		binaries:     []string{"oz", "oz-preview", "warp-cli"},
		config:       "$root/.mcp.json",
		dialect:      standard,
		project:      ".warp/.mcp.json",
		instructions: blockIn("~/.agents/AGENTS.md"),
		skills:       "~/.agents/skills",
		repo:         repository{instructions: blockIn("?WARP.md > AGENTS.md"), skills: projectSkills},
	})
}
