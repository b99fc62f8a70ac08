package agents

func init() {
	register(Agent{
		ID:       "trae",
		Name:     "Trae",
		Evidence: peersOnly,
		root:     "$app/Trae/User",
		config:   "?$CBM_TRAE_CONFIG_PATH | $root/mcp.json",
		dialect:  standard,
		project:  ".trae/mcp.json",
		skills:   "~/.trae/skills",
		repo:     repository{instructions: ruleIn(".trae/rules"), skills: ".trae/skills"},
	})
}
