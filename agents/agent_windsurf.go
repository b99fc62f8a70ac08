package agents

func init() {
	register(Agent{
		ID:           "windsurf",
		Name:         "Windsurf",
		Evidence:     vendorDocs,
		root:         "~/.codeium/windsurf",
		config:       "$root/mcp_config.json",
		dialect:      standard,
		instructions: instructions{file: "$root/memories/global_rules.md", maxBytes: 6000},
		skills:       "$root/skills",
		repo:         repository{instructions: blockIn(agentsFile), skills: ".windsurf/skills"},
		signs:        []location{"~/.windsurf-server"},
		remote:       bearer(`"serverUrl": URL`, "${env:"+TokenVariable+"}"),
	})
}
