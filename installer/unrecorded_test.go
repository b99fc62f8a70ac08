package installer

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func plainEntry(command string) string {
	return `{"mcpServers": {"` + program + `": {"command": ` + encodeValue(command) + `, "args": []}}}`
}

func TestAPlainEntryIsTheUsersUnlessAnInstallerWasThere(t *testing.T) {
	for trace, content := range map[string]string{
		"notes.txt":             "",
		".bashrc":               "# Added by " + program + " install\n",
		".gemini/GEMINI.md":     startMarker + "old\n" + endMarker,
		".codex/config.toml":    "# >>> " + program + " MCP >>>\n[mcp_servers.x]\n# <<< " + program + " MCP <<<\n",
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"hooks": [{"command": "~/.claude/hooks/cbm-code-discovery-gate"}]}]}}`,
	} {
		for _, folder := range []string{"/download/", ".local/bin/"} {
			m := newMachine(t, "linux")
			m.add("kiro")
			entry := plainEntry(m.path(folder + program))
			m.write(".cursor/mcp.json", entry)
			m.write(".lmstudio/mcp.json", entry)
			m.write(trace, content)
			m.add("cursor")
			m.remove()
			m.want([]bool{m.read(".cursor/mcp.json") == entry, m.read(".lmstudio/mcp.json") == entry}, []bool{content == "", content == ""})
		}
	}
}

func TestDotfilesFromAnotherMachineAreTakenOver(t *testing.T) {
	needsPOSIX(t)
	first, second := newMachine(t, "linux"), newMachine(t, "linux")
	ids, _ := first.everyAgent()
	first.add(ids...)
	for name, state := range first.tree().withoutState() {
		if mode, content, _ := strings.Cut(state, "\n"); mode[0] != 'd' && name[0] != '/' {
			second.write(name, strings.ReplaceAll(content, first.executable, "/Users/a/.local/bin/"+program))
		}
	}
	second.add(ids...)
	second.wantNotIn(second.said(), "kept")
	second.wantNotIn(fmt.Sprint(second.tree().withoutState()), "/Users/")
	second.remove()
	second.wantNotIn(fmt.Sprint(second.tree().withoutState()), second.executable)
}

func TestAWrapperInAFileOfOursStays(t *testing.T) {
	needsPOSIX(t)
	const file = ".copilot/hooks/" + program + ".json"
	m := newMachine(t, "linux")
	m.add("copilot-cli")
	wrapped := strings.ReplaceAll(m.read(file), m.executable, "/usr/bin/nice "+m.executable)
	m.write(file, wrapped)
	m.add("copilot-cli")
	m.want(m.read(file), wrapped)
}

func TestAnEntryFromBeforeRelease1ComesBack(t *testing.T) {
	const file = ".cursor/mcp.json"
	const original = `{"mcpServers": {"codebase-memory-mcp": {"command": "\/opt\/cbm", /* mine */ "env": {"A": "b"}}}}`
	for _, updates := range []bool{true, false} {
		m := released(t)
		m.write(file, strings.NewReplacer(`"\/opt\/cbm"`, encodeValue(m.executable), `"b"}`, `"b"}, "args": []`).Replace(original))
		m.write(m.backupDir(m.path(file))+"/1.json", original)
		if updates {
			m.runFrom("/moved/" + program)
			m.must(os.Remove(m.path(".local/bin/" + program)))
			m.add("cursor")
			m.want(m.savedCommand(), m.executable)
		}
		m.remove()
		m.want(m.read(file), original)
	}
}
