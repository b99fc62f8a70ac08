package installer

import (
	"encoding/json"
	"errors"
	"os"
	"testing"
)

const fakeServer = `#!/bin/sh
[ "$1" = hook-augment ] && exit 0
[ "$MODE" = crash ] && { echo "bad setting" >&2; exit 3; }
[ "$1" = --noisy ] && echo "Welcome!"
read -r line; echo '{"id":1,"result":{"serverInfo":{"name":"fake","version":"1"}}}'
read -r line; read -r line; echo '{"method":"notifications/message"}'; echo '{"id":2,"result":{"tools":[{},{}]}}'
`

func TestDoctor(t *testing.T) {
	needsPOSIX(t)
	const cursor, cline = ".cursor/mcp.json", ".cline/data/settings/cline_mcp_settings.json"
	for _, c := range []struct {
		name   string
		status grade
		detail string
		damage func(m *machine)
	}{
		{"cursor", good, "connected to fake 1, 2 tools", func(*machine) {}},
		{"cursor", failing, "cannot be started: no such file", func(m *machine) { m.must(os.Remove(m.executable)) }},
		{"cursor", failing, "(exit status 3) bad setting", func(m *machine) { m.replace(cursor, `"args"`, `"env": {"MODE": "crash"}, "args"`) }},
		{"cursor", failing, "not MCP", func(m *machine) { m.replace(cursor, `[]`, `["--noisy"]`) }},
		{"cursor", doubt, "switched off", func(m *machine) { m.replace(cursor, `"args"`, `"disabled": true, "args"`) }},
		{"cursor", failing, "line 2", func(m *machine) { m.write(cursor, "{\n]") }},
		{"cursor", failing, "the entry is gone", func(m *machine) { m.write(cursor, "{}") }},
		{"cursor", doubt, "missing or out of date", func(m *machine) { m.must(os.RemoveAll(m.path(".cursor/skills"))) }},
		{"cline", failing, "with comments", func(m *machine) { m.replace(cline, "{", "{ // mine") }},
		{"cline", failing, "with trailing commas", func(m *machine) { m.replace(cline, "[]", "[],") }},
		{"cline", failing, "with a byte-order mark", func(m *machine) { m.replace(cline, "{", "\uFEFF{") }},
		{"cline", good, "connected", func(m *machine) { m.replace(cline, "{", `{"text": "// ,}",`) }},
		{"cursor", doubt, "only the agent can fill in", func(m *machine) {
			m.replace(cursor, m.executable, "${input:where}/"+program)
		}},
		{"cursor", failing, "no such file", func(m *machine) { m.replace(cursor, m.executable, "${userHome}/"+program) }},
		{"cursor", good, "connected", func(m *machine) {
			m.write("bin/"+program, fakeServer)
			m.replace(cursor, m.executable, "${env:HOME}/bin/"+program)
		}},
		{"claude-code", failing, "the hook /gone/", func(m *machine) {
			m.add("claude-code")
			m.replace(".claude/settings.json", m.executable, "/gone/"+program)
			m.must(os.RemoveAll(m.engine.DataDir))
		}},
		{"claude-code", failing, "without a shell", func(m *machine) {
			m.add("claude-code")
			m.replace(".claude/settings.json", m.executable, "~/../download/"+program)
		}},
		{"codex", failing, "the subagent's server", func(m *machine) {
			m.add("codex")
			m.replace(".codex/agents/codebase-memory.toml", m.executable, "/gone/"+program)
		}},
		{"gemini", failing, "exit status 4", func(m *machine) {
			m.add("gemini")
			m.write("/old/"+program, "#!/bin/sh\nexit 4\n")
			m.replace(".gemini/settings.json", m.executable+" hook", m.path("/old/"+program)+" hook")
		}},
		{"gemini", doubt, "mcp.allowed", func(m *machine) {
			m.write(".gemini/settings.json", `{"mcp": {"allowed": ["other"]}}`)
			m.add("gemini")
		}},
		{"kiro", doubt, "not configured", func(m *machine) { m.mkdir(".kiro") }},
		{"path", doubt, "shadows", func(m *machine) { m.write("/bin/"+program, "older") }},
		{"cache", failing, "is not a folder", func(m *machine) { m.write(".cache", "") }},
	} {
		m := newMachine(t, "linux")
		m.write(m.executable, fakeServer)
		m.add("cursor", "cline")
		c.damage(m)
		m.said()
		before := m.tree()
		err := m.Doctor(t.Context(), true)
		m.want(errors.Is(err, ErrIncomplete), c.status == failing)
		m.wantTree(m.tree(), before)
		var report struct{ Checks []check }
		m.must(json.Unmarshal([]byte(m.said()), &report))
		var last check
		for _, found := range report.Checks {
			if found.Name == c.name {
				last = found
			}
		}
		m.want(last.Status, c.status)
		m.wantIn(last.Detail, c.detail)
		m.want(last.Remedy == "", c.status == good)
	}
}
