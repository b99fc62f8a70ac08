package agents

func init() {
	register(Agent{
		ID:       "hermes",
		Name:     "Hermes",
		Evidence: vendorDocs,
		Notes:    map[Part]string{Hooks: "asks once before it runs the hook"},
		root:     "$HERMES_HOME | windows:$local/hermes | ~/.hermes",
		binaries: []string{"hermes"},
		config:   "$root/config.yaml",
		dialect:  standard.in(YAML).under("mcp_servers"),
		skills:   "$root/skills",
		hooks: hooks{file: "$root/config.yaml", dialect: "hermes", custom: func(h hookSite) []Item {
			return []Item{hookItem(h.path, `{"command": `+toJSON(h.command())+`}`, "hooks", "pre_llm_call")}
		}},
		remote: bearer(`"url": URL`, "${"+TokenVariable+"}"),
	})
}
