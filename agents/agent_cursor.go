package agents

func init() {
	register(Agent{
		ID:       "cursor",
		Name:     "Cursor",
		Evidence: vendorDocs,
		root:     "~/.cursor",
		config:   "$root/mcp.json",
		dialect:  standard,
		project:  ".cursor/mcp.json",
		skills:   "$root/skills",
		subagents: subagents{dir: "$root/agents", handoff: true, render: func(s subagent) string {
			return s.markdown("model: inherit", "readonly: true")
		}},
		repo:   repository{instructions: blockIn(agentsFile), skills: projectSkills, subagents: ".cursor/agents"},
		signs:  []location{"~/.cursor-server"},
		remote: bearer(`"url": URL`, "${env:"+TokenVariable+"}"),
	})
}
