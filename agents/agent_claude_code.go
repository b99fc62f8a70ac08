package agents

func init() {
	register(Agent{
		ID:           "claude-code",
		Name:         "Claude Code",
		Evidence:     ranClient,
		Notes:        map[Part]string{MCP: "starts the server only in folders that you have trusted"},
		Rejects:      JSONExtras{Comments: true, TrailingCommas: true},
		HookBorrower: "copilot-cli",
		root:         "$CLAUDE_CONFIG_DIR | ~/.claude",
		binaries:     []string{"claude"},
		config:       "$CLAUDE_CONFIG_DIR/.claude.json | ~/.claude.json",
		dialect:      standard,
		former:       []location{"$root/.mcp.json"},
		project:      ".mcp.json",
		instructions: blockIn("$root/CLAUDE.md"),
		skills:       "$root/skills",
		subagents:    subagents{dir: "$root/agents", render: func(s subagent) string { return s.markdown(s.claudeStyleTools()) }},
		hooks: hooks{
			file:    "$root/settings.json",
			timeout: fiveSeconds,
			// Its shell on Windows is Git Bash or PowerShell, and no quoting suits both.
			takesArgs: true,
			events: []event{
				{"SessionStart", "startup|resume|clear|compact"},
				{"SubagentStart", "*"},
				{"PreToolUse", "Grep|Bash|PowerShell"},
				{"PostToolUse", "Read"},
			},
		},
		repo: repository{
			instructions: blockIn("CLAUDE.md > .claude/CLAUDE.md > ?AGENTS.md"), skills: ".claude/skills",
			subagents: ".claude/agents", hooks: ".claude/settings.json",
		},
		remote: typedRemote,
	})
}
