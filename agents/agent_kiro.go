package agents

import "fmt"

func init() {
	register(Agent{
		ID:           "kiro",
		Name:         "Kiro",
		Evidence:     vendorDocs,
		root:         "$KIRO_HOME | ~/.kiro",
		binaries:     []string{"kiro-cli", "kiro"},
		config:       "$root/settings/mcp.json",
		dialect:      standard,
		project:      ".kiro/settings/mcp.json",
		instructions: ruleIn("$root/steering"),
		skills:       "$root/skills",
		subagents:    subagents{dir: "$root/agents", suffix: ".json", render: kiroSubagent},
		repo:         repository{instructions: ruleIn(".kiro/steering"), skills: ".kiro/skills", subagents: ".kiro/agents"},
		signs:        []location{"~/.kiro-server"},
		remote:       bearer(`"url": URL`, "${"+TokenVariable+"}"),
	})
}

func kiroSubagent(s subagent) string {
	return fmt.Sprintf(`{
  "name": %s,
  "description": %s,
  "tools": %s,
  "includeMcpJson": false,
  "mcpServers": {%s: %s},
  "prompt": %s
}
`, toJSON(s.name), toJSON(s.description), toJSON(s.tools("@"+ServerName+"/", "read", "grep", "glob")),
		toJSON(ServerName), standard.entry(s.Setup), toJSON(s.prompt))
}
