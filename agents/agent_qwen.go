package agents

func init() {
	register(Agent{
		ID:           "qwen",
		Name:         "Qwen Code",
		Evidence:     ranClient,
		Rejects:      JSONExtras{TrailingCommas: true},
		root:         "$QWEN_HOME | ~/.qwen",
		binaries:     []string{"qwen"},
		config:       "$root/settings.json",
		serverFilter: "mcp",
		dialect:      standard,
		project:      ".qwen/settings.json",
		instructions: blockIn("$root/$contextFile | $root/QWEN.md"),
		skills:       sharedSkills,
		subagents: subagents{dir: "$root/agents", render: func(s subagent) string {
			return s.markdown("model: inherit", "tools: "+toJSON(s.tools(doubleUnderscorePrefix, "read_file", "grep_search", "glob", "list_directory")))
		}},
		hooks: hooks{
			file:         "$root/settings.json",
			events:       []event{sessionStart, subagentStart, {"PostToolUse", "read_file"}},
			dialect:      "qwen",
			timeout:      fiveSecondsMS,
			windowsShell: PowerShell,
			shellField:   "shell",
		},
		variables: map[string]func(locator) string{"contextFile": contextFile},
		repo: repository{
			instructions: blockIn("$contextFile | QWEN.md"), skills: ".qwen/skills",
			subagents: ".qwen/agents", hooks: ".qwen/settings.json",
		},
		remote: bearer(`"httpUrl": URL`, "${"+TokenVariable+"}"),
	})
}
