package agents

func init() {
	register(Agent{
		ID:           "gemini",
		Name:         "Gemini CLI",
		Evidence:     ranClient,
		Notes:        map[Part]string{MCP: "starts the server only in folders that you have trusted"},
		Rejects:      JSONExtras{TrailingCommas: true, ByteOrderMark: true},
		root:         "$GEMINI_CLI_HOME/.gemini | ~/.gemini",
		detection:    byConfig,
		binaries:     []string{"gemini"},
		config:       "$root/settings.json",
		serverFilter: "mcp",
		dialect:      standard,
		project:      ".gemini/settings.json",
		instructions: blockIn("$root/$contextFile | $root/GEMINI.md"),
		skills:       sharedSkills,
		subagents: subagents{dir: "$root/agents", render: func(s subagent) string {
			return s.markdown("kind: local", "tools: "+toJSON(s.tools("mcp_"+ServerName+"_", "read_file", "grep_search")))
		}},
		hooks: hooks{
			file:         "$root/settings.json",
			events:       []event{sessionStart, {"AfterTool", "read_file|grep_search"}},
			formerEvents: []string{"BeforeTool"},
			dialect:      "gemini",
			timeout:      fiveSecondsMS,
			windowsShell: PowerShell,
		},
		repo: repository{
			instructions: blockIn("$contextFile | GEMINI.md"), skills: projectSkills,
			subagents: ".gemini/agents", hooks: ".gemini/settings.json",
		},
		variables: map[string]func(locator) string{"contextFile": contextFile},
		remote:    bearer(`"httpUrl": URL`, "${"+TokenVariable+"}"),
	})
}
