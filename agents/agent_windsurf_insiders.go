package agents

func init() {
	register(Agent{
		ID:       "windsurf-insiders",
		Name:     "Windsurf Insiders",
		Evidence: vendorDocs,
		root:     "~/.codeium/windsurf-insiders",
		config:   "$root/mcp_config.json",
		dialect:  standard,
		remote:   bearer(`"serverUrl": URL`, "${env:"+TokenVariable+"}"),
	})
}
