package installer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// asFormer has a text count as one that the C program wrote. The real ones are not ours to keep here.
func asFormer(t *testing.T, text string) string {
	known := formerDigests
	t.Cleanup(func() { formerDigests = known })
	formerDigests += " " + formerDigest([]byte(text))
	return text
}

func TestTakesOverTheCProgramsUnchangedFiles(t *testing.T) {
	const gate, reminder = ".claude/hooks/cbm-code-discovery-gate", ".claude/hooks/cbm-session-reminder"
	m := newMachine(t, "linux")
	asFormer(t, "BIN='/a/codebase-memory-mcp'\n")
	m.write(gate, "BIN=\"/home/me/codebase-memory-mcp\"\r\n")
	m.write(reminder, "my own words on codebase-memory-mcp\n")
	m.write(".claude/settings.json", `{"hooks": {"PreToolUse": [{"hooks": [{"command": "~/`+gate+`"}]}]}}`)
	m.write(".claude/skills/codebase-memory/SKILL.md", asFormer(t, "old skill\n"))
	m.write(".claude/skills/codebase-memory-tracing/SKILL.md", asFormer(t, "older codebase-memory skill\n"))
	m.write(".copilot/hooks/codebase-memory-mcp.json", `{"hooks": {"sessionStart": [{"bash": "'/a/codebase-memory-mcp' hook-augment --event SessionStart"}]}}`)
	m.write(".config/opencode/plugins/cbm-augment.ts", "// codebase-memory-mcp:start\ncode\n// codebase-memory-mcp:end\n")

	m.must(m.Add(t.Context(), Options{Agents: []string{"claude-code"}, With: []string{"mcp"}}))
	m.want(exists(m.path(gate)), true)
	m.must(m.Add(t.Context(), Options{Agents: []string{"claude-code", "copilot-cli", "opencode"}, With: []string{"mcp", "skills", "hooks"}}))
	m.wantIn(m.said(), m.path(reminder)+": this installer did not write it")
	m.wantIn(m.read(".claude/skills/codebase-memory/SKILL.md")+m.read(".copilot/hooks/codebase-memory-mcp.json"), "Tools of", "postToolUse")
	for _, gone := range []string{gate, ".claude/skills/codebase-memory-tracing/SKILL.md", ".config/opencode/plugins/cbm-augment.ts"} {
		m.want(exists(m.path(gone)), false)
	}
}

func TestTheCProgramsCodexHook(t *testing.T) {
	config := func(command string) string {
		return "model = \"x\"\n\n# >>> codebase-memory-mcp SessionStart >>>\n[[hooks.SessionStart]]\nmatcher = \"startup\"\n\n" +
			"[[hooks.SessionStart.hooks]]\ncommand = '" + command + "'\n# <<< codebase-memory-mcp SessionStart <<<\n"
	}
	m := newMachine(t, "linux")
	m.write(".codex/config.toml", config(`echo "prefer codebase-memory-mcp"`))
	m.add("codex")
	m.want(strings.Count(m.read(".codex/config.toml"), "[[hooks.SessionStart]]"), 1)
	m.remove()
	m.want(m.read(".codex/config.toml"), "model = \"x\"\n")

	changed := config(`echo "prefer codebase-memory-mcp"; git status`)
	m.write(".codex/config.toml", changed)
	m.add("codex")
	m.wantIn(m.said(), "hooks.SessionStart.0.hooks.0 names this program")
	m.remove()
	m.want(m.read(".codex/config.toml"), changed)
}

// released unpacks the home and the repository that release 8721e2c left, with its receipt.
func released(t *testing.T) *machine {
	needsPOSIX(t)
	m := newTeammate(t, "linux")
	archive, err := txtar.ParseFile(filepath.Join("testdata", "released-8721e2c.txtar"))
	m.must(err)
	for _, f := range archive.Files {
		m.write("/"+f.Name, strings.ReplaceAll(string(f.Data), "ROOT", m.dir))
	}
	m.runFrom(".local/bin/" + program)
	return m
}

func TestWhatARelease1InstalledIsUpdatedAndRemoved(t *testing.T) {
	const portable = `{"mcpServers": {"codebase-memory-mcp": {"command": "${userHome}/bin/codebase-memory-mcp"}}}` + "\n"
	for _, updates := range []bool{true, false} {
		m := released(t)
		repository := m.committed()
		if updates {
			m.install(Options{})
			m.want(m.setting(".claude/settings.json", "hooks", "SessionStart", 0, "hooks", 0, "args"), []any{"hook-augment"})
			m.wantIn(m.read(".claude/CLAUDE.md"), "`recall`")
			m.wantNotIn(m.said(), "kept")
		}
		m.remove()
		m.wantIn(m.said(), "The set-up in "+m.path("/repo"))
		m.wantTree(m.committed(), repository)
		m.want(m.read(".claude/settings.json"), "{ }\n")
		m.want(m.read(".cursor/mcp.json"), portable)
		m.want(glob(m.host.Home, ".c*/*"), []string{".claude/settings.json", ".cursor/mcp.json"})

		if updates {
			m.must(os.Mkdir(m.path(".codex"), 0o755))
			m.install(inProject)
			m.wantNotIn(strings.Join(sortedNames(m.committed()), " ")+m.read("/repo/.mcp.json")+m.read(lockFile), m.dir)
			m = m.clone("linux")
		}
		m.removeFromProject()
		m.want(m.read("/repo/.mcp.json"), "{\"mine\": 1}\n")
		m.want(exists(m.receiptPath()), false)
	}
}
