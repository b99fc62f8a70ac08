package agents

func init() {
	register(Agent{
		ID:           "zed",
		Name:         "Zed",
		Evidence:     vendorDocs,
		root:         "darwin:~/.config/zed | windows:$app/Zed | $config/zed",
		config:       "$root/settings.json",
		dialect:      standard.under("context_servers"),
		former:       []location{"darwin:$app/Zed/settings.json"},
		project:      ".zed/settings.json",
		instructions: blockIn("$root/AGENTS.md"),
		skills:       "~/.agents/skills",
		repo: repository{
			instructions: blockIn("?.rules > ?.cursorrules > ?.windsurfrules > ?.github/copilot-instructions.md > ?AGENT.md > AGENTS.md > ?CLAUDE.md"), skills: projectSkills,
		},
		homes: []location{"linux:~/.var/app/dev.zed.Zed/config/zed"},
	})
}
