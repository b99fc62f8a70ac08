package agents

func init() {
	register(Agent{
		ID:       "windsurf-next",
		Name:     "Windsurf Next",
		Evidence: vendorDocs,
		root:     "~/.codeium/windsurf-next",
		config:   "$root/mcp_config.json",
		dialect:  standard,
		remote:   bearer(`"serverUrl": URL`, "${env:"+TokenVariable+"}"),
	})
}
