package agents

func init() {
	register(Agent{
		ID:       "trae-cn",
		Name:     "Trae CN",
		Evidence: peersOnly,
		root:     "$app/Trae CN/User",
		config:   "$root/mcp.json",
		dialect:  standard,
		project:  ".trae/mcp.json",
		repo:     repository{instructions: ruleIn(".trae/rules"), skills: ".trae/skills"},
	})
}
