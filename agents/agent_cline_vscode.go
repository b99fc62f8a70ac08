package agents

func init() {
	register(Agent{
		ID:       "cline-vscode",
		Name:     "Cline for VS Code",
		Evidence: vendorDocs,
		root:     "$app/Code/User/globalStorage/saoudrizwan.claude-dev",
		config:   "$root/settings/cline_mcp_settings.json",
		// The extension ships two builds, and the newer shares the file of the CLI.
		twin:    clineConfig,
		dialect: standard,
		repo:    repository{instructions: blockIn(agentsFile), skills: ".cline/skills"},
		homes:   extensionHomes("saoudrizwan.claude-dev"),
	})
}
