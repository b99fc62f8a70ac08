package agents

import (
	"fmt"
	"strings"
)

func init() {
	register(Agent{
		ID:             "copilot-cli",
		Name:           "GitHub Copilot CLI",
		Evidence:       ranClient,
		root:           "$COPILOT_HOME | ~/.copilot",
		detection:      byConfig,
		binaries:       []string{"copilot"},
		config:         "$root/mcp-config.json",
		dialect:        standard.holding("local", `{"type": "local", "command": BIN, "args": ARGS}`),
		project:        ".mcp.json > .github/mcp.json",
		projectDialect: standard,
		instructions:   blockIn("$root/copilot-instructions.md"),
		skills:         sharedSkills,
		subagents:      copilotSubagents("$root"),
		hooks:          copilotHooks("$root"),
		repo:           copilotRepository,
		remote:         typedRemote,
	})
}

var copilotRepository = repository{
	instructions: blockIn("?.github/copilot-instructions.md > AGENTS.md"), skills: projectSkills,
	subagents: ".github/agents", hooks: ".github/hooks/" + ServerName + ".json",
}

func copilotSubagents(root location) subagents {
	return subagents{dir: root.below("agents"), suffix: ".agent.md", render: func(s subagent) string {
		return s.markdown("tools: " + toJSON(s.tools(ServerName+"/", "read", "search")))
	}}
}

func copilotHooks(root location) hooks {
	return hooks{file: root.below("hooks/" + ServerName + ".json"), dialect: "copilot", custom: copilotHookFile}
}

// copilotHookFile passes each event as an argument, as Copilot's input does not name it.
func copilotHookFile(h hookSite) []Item {
	h.agent = &Agent{ID: "copilot-cli"} // VS Code shares the file, which must read the same for both
	var events []string
	for _, name := range []string{"SessionStart", "SubagentStart", "PostToolUse"} {
		words := append(h.words(), "--event", name)
		bash, powerShell := h.commandLine(POSIX, words...), PowerShell.Line(words...)
		if h.scope != UserScope {
			bash, powerShell = POSIX.optional(words), PowerShell.optional(words)
		}
		events = append(events, fmt.Sprintf(`    "%s": [{"type": "command", "bash": %s, "powershell": %s, "timeoutSec": %d}]`,
			strings.ToLower(name[:1])+name[1:], toJSON(bash), toJSON(powerShell), fiveSeconds))
	}
	return []Item{ownFile(Hooks, h.path, "{\n  \"version\": 1,\n  \"hooks\": {\n"+strings.Join(events, ",\n")+"\n  }\n}\n")}
}
