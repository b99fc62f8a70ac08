package installer

import (
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

const (
	startMarker = "<!-- codebase-memory-mcp:start -->\n"
	endMarker   = "<!-- codebase-memory-mcp:end -->\n"
)

func TestTakesOverTheCProgramsTOML(t *testing.T) {
	m := newMachine(t, "linux")
	m.write(".codex/config.toml", `model = "x"

# >>> codebase-memory-mcp MCP >>>
[mcp_servers.codebase-memory-mcp]
command = 'C:\old\codebase-memory-mcp.exe' # moved
env_vars = ["CBM_CACHE_DIR", "CBM_RUNTIME_DIR"]

[projects."/work"]
trust_level = "trusted"
# <<< codebase-memory-mcp MCP <<<

# >>> codebase-memory-mcp SessionStart >>>
[[hooks.SessionStart]]
matcher = "startup"

[[hooks.SessionStart.hooks]]
type = "command"
command = "'/old/codebase-memory-mcp' hook-augment"
# <<< codebase-memory-mcp SessionStart <<<
`)
	m.add("codex")
	config := m.read(".codex/config.toml")
	m.wantIn(config, encodeValue(m.executable)+" # moved", `"CBM_RUNTIME_DIR", "CBM_DATA_DIR"`)
	m.wantNotIn(config, "old/", `old\`, ">>>")
	m.want(strings.Count(config, "[[hooks.SessionStart]]"), 1)
	m.remove("codex")
	m.want(m.read(".codex/config.toml"), "model = \"x\"\n\n[projects.\"/work\"]\ntrust_level = \"trusted\"\n")
}

func TestTakesOverTheCProgramsHooksAndBlocks(t *testing.T) {
	m := newMachine(t, "linux")
	m.write(".claude/CLAUDE.md", "above\n\n"+startMarker+"old text\n"+endMarker+"below\n\n"+startMarker+"old text\n"+endMarker)
	m.write(".claude/settings.json", `{"hooks": {"PreToolUse": [
  {"matcher": "Grep|Glob", "hooks": [{"type": "command", "command": "\"$HOME/.claude/hooks/cbm-code-discovery-gate\""}, {"type": "command", "command": "lint"}]}
]}}`)
	m.write(".gemini/settings.json", `{"hooks": {"BeforeTool": [{"hooks": [{"command": "/old/cbm hook-augment --dialect gemini"}]}]}}`)
	m.write(".cline/mcp.json", `{"mcpServers": {"codebase-memory-mcp": {"command": "/old/.local/bin/codebase-memory-mcp"}}}`)
	m.add("claude-code", "gemini", "cline")

	m.want(strings.Count(m.read(".claude/CLAUDE.md"), startMarker), 1)
	m.wantIn(m.read(".claude/CLAUDE.md"), "above\n\n"+startMarker+"## Code graph", endMarker+"below\n")
	m.wantNotIn(m.read(".claude/settings.json")+m.read(".gemini/settings.json")+m.read(".cline/mcp.json"), "cbm-code", "/old/")
	m.want(m.setting(".claude/settings.json", "hooks", "PreToolUse", 1, "matcher"), "Grep|Bash|PowerShell")
	m.remove()
	m.want(m.read(".claude/CLAUDE.md"), "above\nbelow\n")
	m.want(m.read(".claude/settings.json"), `{"hooks": {"PreToolUse": [
  {"matcher": "Grep|Glob", "hooks": [{"type": "command", "command": "lint"}]}
]}}`)
}

func TestAStrayMarkerCostsNoUserText(t *testing.T) {
	for _, lost := range []string{startMarker, endMarker} {
		m := newMachine(t, "linux")
		m.write(".codex/AGENTS.md", "above\n")
		m.add("codex")
		m.write(".codex/AGENTS.md", strings.Replace(m.read(".codex/AGENTS.md"), lost, "", 1)+"below\n")
		m.add("codex")
		m.want(strings.Count(m.read(".codex/AGENTS.md"), "## Code graph"), 1)
		m.remove()
		m.want(m.read(".codex/AGENTS.md"), "above\nbelow\n")
	}
}

func TestLinesWrittenInsideOurBlockStay(t *testing.T) {
	m := newMachine(t, "linux")
	m.add("codex")
	m.replace(".codex/AGENTS.md", endMarker, "my rule\n"+endMarker)
	m.add("codex")
	m.wantIn(m.said(), "you changed our block")
	m.remove()
	m.want(m.read(".codex/AGENTS.md"), "my rule\n")
}

func TestAnEntryThatRunsSomethingElseIsTheUsers(t *testing.T) {
	for _, entry := range []string{`{"command": "docker", "args": ["run"]}`, `{"url": "http://localhost/mcp"}`, `false`} {
		m := newMachine(t, "linux")
		config := `{"mcpServers": {"codebase-memory-mcp": ` + entry + `}}`
		m.write(".cursor/mcp.json", config)
		for _, step := range []func(...string){m.add, m.remove} {
			step("cursor")
			m.wantIn(m.said(), "so it is yours")
			m.want(m.read(".cursor/mcp.json"), config)
		}
	}
}

func TestAnEntryUnderAnotherNameIsReported(t *testing.T) {
	m := newMachine(t, "linux")
	m.write(".cursor/mcp.json", `{"mcpServers": {"graph": {"command": "/old/codebase-memory-mcp"}, "other": {"command": "x"}}}`)
	before := m.tree()
	m.add("cursor")
	said := m.said()
	m.wantIn(said, `entry "graph" runs this program too`)
	m.wantNotIn(said, `"other"`)
	m.remove("cursor")
	m.wantTree(m.tree(), before)
}

func TestChangesToOurHooksStay(t *testing.T) {
	m := newMachine(t, "linux")
	m.add("claude-code")
	m.replace(".claude/settings.json", "Grep|Bash|PowerShell", "Grep")
	m.runFrom("/moved/" + program)
	m.add("claude-code")
	m.want(m.setting(".claude/settings.json", "hooks", "PreToolUse", 0, "matcher"), "Grep")
	m.replace(".claude/settings.json", `"hook-augment"`, `"hook-augment", "mine"`)
	m.add("claude-code")
	m.want(strings.Count(m.read(".claude/settings.json"), agents.HookCommand), 4)
	m.remove()
	m.want(strings.Count(m.read(".claude/settings.json"), agents.HookCommand), 1)
}

func TestRemovalAfterTheAgentRewroteItsFile(t *testing.T) {
	m := newMachine(t, "linux")
	m.add("opencode")
	m.write(".config/opencode/opencode.json", `{"$schema":"s","mcp":{"codebase-memory-mcp":{"command":[`+encodeValue(m.executable)+`],"type":"local"}}}`)
	m.write(".config/opencode/opencode.jsonc", "{}")
	m.add("opencode")
	m.want(m.read(".config/opencode/opencode.jsonc"), "{}")
	m.remove()
	m.want(m.read(".config/opencode/opencode.json"), `{"$schema":"s"}`)
}

func TestFilesAndKeysThatDependOnTheUsersSetup(t *testing.T) {
	for _, c := range []struct {
		id, file, content string
		env               map[string]string
		wantFile          string
		wantPath          []any
	}{
		{id: "opencode", file: ".config/opencode/opencode.jsonc", content: `{"mcp": {"servers": {}}}`, wantPath: []any{"mcp", "servers", program}},
		{id: "codex", file: ".codex/hooks.json", content: `{}`, wantPath: []any{"hooks", "SessionStart", 0}},
		{id: "factory", file: ".factory/hooks.json", content: `{}`, wantPath: []any{"SessionStart", 0}},
		{id: "factory", file: ".factory/hooks.json", content: `{"hooks": {}}`, wantPath: []any{"hooks", "SessionStart", 0}},
		{id: "vibe", file: ".vibe/config.toml", content: "mcp_servers = []\n", wantPath: []any{"mcp_servers", 0, "transport"}},
		{id: "aider", file: ".aider.conf.yml", content: "read: NOTES.md\n", wantPath: []any{"read", 1}},
		{id: "codebuddy", file: ".codebuddy.json", content: `{}`},
		{id: "vscode", file: ".config/Code/User/profiles/-1a/settings.json", wantFile: ".config/Code/User/profiles/-1a/mcp.json", wantPath: []any{"servers", program}},
		{id: "rovo-dev", file: ".rovodev/config.yml", content: "mcp:\n  mcpConfigPath: ~/rovo.json\n", wantFile: "rovo.json"},
		{id: "lm-studio", file: ".lmstudio-home-pointer", content: "~/models\r\n", wantFile: "models/mcp.json"},
		{id: "claude-code", env: map[string]string{"CLAUDE_CONFIG_DIR": "~/work"}, wantFile: "work/.claude.json"},
		{id: "gemini", env: map[string]string{"GEMINI_CLI_HOME": "~/g"}, wantFile: "g/.gemini/settings.json"},
		{id: "cline", env: map[string]string{"CLINE_DATA_DIR": "~/c"}, wantFile: "c/settings/cline_mcp_settings.json"},
		{id: "cline", env: map[string]string{"CLINE_MCP_SETTINGS_PATH": "~/c.json"}, wantFile: "c.json"},
		{id: "amp", env: map[string]string{"AMP_SETTINGS_FILE": "~/a.json"}, wantFile: "a.json", wantPath: []any{"amp.mcpServers", program}},
		{id: "bob-shell", file: ".bob/settings/mcp.json", content: `{}`},
		{id: "devin", file: ".config/devin/mcp_config.json", content: `{}`},
		{id: "roo-code", file: ".config/Code/User/settings.json", content: `{"roo-cline.customStoragePath": "~/r"}`, wantFile: "r/settings/mcp_settings.json"},
		{id: "zoo-code", file: ".config/Code/User/settings.json", content: `{"zoo-code.customStoragePath": "~/z"}`, wantFile: "z/settings/mcp_settings.json"},
		{id: "omp", env: map[string]string{"PI_PROFILE": "p"}, wantFile: ".omp/profiles/p/agent/mcp.json"},
		{id: "openclaw", env: map[string]string{"OPENCLAW_PROFILE": "p"}, file: ".openclaw-p/openclaw.json", content: "{a: 'b',}", wantPath: []any{"mcp", "servers", program}},
	} {
		m := newMachine(t, "linux")
		m.env = c.env
		if c.file != "" {
			m.write(c.file, c.content)
		}
		if c.wantFile == "" {
			c.wantFile = c.file
		}
		if c.wantPath == nil {
			c.wantPath = []any{"mcpServers", program}
		}
		before := m.tree()
		m.add(c.id)
		if m.setting(c.wantFile, c.wantPath...) == nil {
			t.Errorf("%s: %s lacks %v:\n%s", c.id, c.wantFile, c.wantPath, m.said())
		}
		m.remove(c.id)
		m.wantTree(m.tree(), before)
	}
}

func TestInstructionsGoWhereTheAgentReadsAndHideNoRules(t *testing.T) {
	const claudeRules, openCodeRules = ".claude/CLAUDE.md", ".config/opencode/AGENTS.md"
	for _, c := range []struct {
		id         string
		files, env map[string]string
		want       string
	}{
		{id: "opencode", files: map[string]string{claudeRules: "mine\n"}, want: claudeRules},
		{id: "opencode", files: map[string]string{claudeRules: "mine\n", openCodeRules: "mine\n"}, want: openCodeRules},
		{id: "opencode", files: map[string]string{claudeRules: "mine\n"}, env: map[string]string{"OPENCODE_DISABLE_CLAUDE_CODE": "1"}, want: openCodeRules},
		{id: "pi", files: map[string]string{".pi/agent/CLAUDE.md": "mine\n"}, want: ".pi/agent/CLAUDE.md"},
		{id: "codex", files: map[string]string{".codex/AGENTS.override.md": "mine\n"}, want: ".codex/AGENTS.override.md"},
		{id: "codex", files: map[string]string{".codex/AGENTS.override.md": "\n"}, want: ".codex/AGENTS.md"},
		{id: "qwen", files: map[string]string{".qwen/settings.json": `{"context": {"fileName": "RULES.md"}}`}, want: ".qwen/RULES.md"},
		{id: "qwen", files: map[string]string{".qwen/settings.json": `{"context": {"fileName": ["A.md", "B.md"]}}`}, want: ".qwen/A.md"},
		{id: "openclaw", env: map[string]string{"OPENCLAW_PROFILE": "p"}, want: ".openclaw-p/workspace/AGENTS.md"},
		{id: "openclaw", env: map[string]string{"OPENCLAW_STATE_DIR": "~/state"}, want: "state/workspace/AGENTS.md"},
	} {
		m := newMachine(t, "linux")
		m.env = c.env
		for name, content := range c.files {
			m.write(name, content)
		}
		before := m.tree()
		m.must(m.Add(t.Context(), Options{Agents: []string{c.id}, With: []string{"instructions"}}))
		m.wantIn(m.read(c.want), program+":start")
		m.want(strings.Count(m.said(), ".md\n"), 1)
		m.remove(c.id)
		m.wantTree(m.tree(), before)
	}
}

func TestInstructionsStayWithinTheAgentsLimit(t *testing.T) {
	m := newMachine(t, "linux")
	rules := strings.Repeat("rule\n", 1150)
	m.write(".codeium/windsurf/memories/global_rules.md", rules)
	m.add("windsurf")
	m.want(m.read(".codeium/windsurf/memories/global_rules.md"), rules)
	m.wantIn(m.said(), "6000 bytes")
}
