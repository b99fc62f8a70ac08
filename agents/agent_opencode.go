package agents

import "strconv"

func init() {
	register(Agent{
		ID:       "opencode",
		Name:     "OpenCode",
		Evidence: ranClient,
		root:     "$config/opencode",
		binaries: []string{"opencode"},
		config:   "$OPENCODE_CONFIG | $root/opencode.jsonc > +$root/opencode.json",
		merged:   true,
		dialect:  argv.orUnder("mcp", "servers"),
		project:  "opencode.jsonc > +opencode.json > .opencode/opencode.jsonc > .opencode/opencode.json",
		// Only the first of these is read, so a new AGENTS.md would hide the rules in the second.
		instructions: blockIn("$root/AGENTS.md > ?$claude/CLAUDE.md"),
		skills:       sharedSkills,
		subagents:    subagents{dir: "$root/agents", render: openCodeMarkdown},
		variables:    map[string]func(locator) string{"claude": openCodeClaudeFolder},
		projectSeed:  "{\n  \"$schema\": \"https://opencode.ai/config.json\"\n}\n",
		repo:         repository{instructions: blockIn("AGENTS.md > ?CLAUDE.md"), skills: projectSkills, subagents: ".opencode/agents"},
		leftovers:    []location{"$root/plugins/cbm-augment.ts"},
		remote:       bearer(`"type": "remote", "url": URL, "oauth": false`, "{env:"+TokenVariable+"}"),
	})
}

func openCodeClaudeFolder(l locator) string {
	for _, name := range []string{"OPENCODE_DISABLE_CLAUDE_CODE", "OPENCODE_DISABLE_CLAUDE_CODE_PROMPT"} {
		if isSet, _ := strconv.ParseBool(l.Getenv(name)); isSet {
			return ""
		}
	}
	return "~/.claude"
}
