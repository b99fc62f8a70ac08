package agents

func init() {
	register(Agent{
		ID:       "amazon-q",
		Name:     "Amazon Q",
		Evidence: vendorDocs,
		root:     "~/.aws/amazonq",
		config:   "$root/mcp.json",
		dialect:  standard,
		former:   []location{"$root/default.json", "$root/agents/default.json"},
		project:  ".amazonq/mcp.json",
		repo:     repository{instructions: ruleIn(".amazonq/rules")},
	})
}
