package agents

func init() {
	register(Agent{
		ID:        "vscode-insiders",
		Name:      "VS Code Insiders",
		Evidence:  vendorDocs,
		root:      "$app/Code - Insiders/User",
		config:    "$root/mcp.json",
		profiles:  "$root/profiles/*",
		dialect:   vsCode,
		project:   ".vscode/mcp.json",
		repo:      copilotRepository,
		homes:     insidersHomes,
		subagents: copilotSubagents("~/.copilot"),
		hooks:     copilotHooks("~/.copilot"),
		skills:    "~/.agents/skills",
		remote:    bearer(`"type": "http", "url": URL`, "${env:"+TokenVariable+"}"),
	})
}
