package agents

func init() {
	register(Agent{
		ID:           "rovo-dev",
		Name:         "Rovo Dev",
		Evidence:     vendorDocs,
		root:         "~/.rovodev",
		binaries:     []string{"rovodev"},
		config:       "$mcpConfigPath | $root/mcp.json > $root/mcp_config.json",
		dialect:      standard.holding("with transport", `{"command": BIN, "args": ARGS, "transport": "stdio"}`),
		instructions: blockIn("$root/AGENTS.md"),
		skills:       "$root/skills",
		subagents: subagents{dir: "$root/subagents", handoff: true, render: func(s subagent) string {
			return s.markdown("tools: [open_files, expand_code_chunks, expand_folder, grep]")
		}},
		variables: map[string]func(locator) string{
			"mcpConfigPath": func(l locator) string { return l.pathSetting("$root/config.yml", YAML, "mcp", "mcpConfigPath") },
		},
		repo: repository{instructions: blockIn(agentsFile), skills: ".rovodev/skills", subagents: ".rovodev/subagents"},
	})
}
