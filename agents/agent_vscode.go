package agents

func init() {
	register(Agent{
		ID:        "vscode",
		Name:      "VS Code",
		Evidence:  vendorDocs,
		root:      "$app/Code/User",
		config:    "$root/mcp.json",
		profiles:  "$root/profiles/*",
		dialect:   vsCode,
		project:   ".vscode/mcp.json",
		skills:    "~/.agents/skills",
		subagents: copilotSubagents("~/.copilot"),
		hooks:     copilotHooks("~/.copilot"),
		repo:      copilotRepository,
		homes:     vsCodeHomes,
		remote:    bearer(`"type": "http", "url": URL`, "${env:"+TokenVariable+"}"),
	})
}
