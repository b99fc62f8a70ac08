//go:build clients && linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (u *user) git(args ...string) string {
	u.t.Helper()
	return u.run("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
}

// commitSetup has one home commit a set-up, and returns a second home with a clone of it and the binary on PATH.
func commitSetup(t *testing.T, clients string, files map[string]string) *user {
	lead := newHome(t, "lead", nil)
	lead.write(filepath.Join(lead.project, "AGENTS.md"), "# Rules\r\n\r\nBe brief.")
	lead.write(filepath.Join(lead.project, ".mcp.json"), `{"mcpServers": { }}`)
	lead.git("init", "--quiet")
	lead.git("add", "--all")
	lead.git("commit", "--quiet", "--message", "before")
	lead.run(os.Getenv(binaryVariable), "install", "--scope", "project", "--clients", clients, "-y")
	lead.git("add", "--all")
	lead.git("commit", "--quiet", "--message", "set-up")
	if committed := lead.git("show"); strings.Contains(committed, os.TempDir()) {
		t.Errorf("a path of the lead's machine is committed:\n%s", committed)
	}

	mate := newHome(t, "R&D café", files)
	mate.must(os.RemoveAll(mate.project))
	mate.must(os.Mkdir(mate.project, 0o755))
	mate.git("clone", "--quiet", lead.project, ".")
	mate.run(os.Getenv(binaryVariable), "install", "--skip-config")
	mate.putBinaryOnPath()
	return mate
}

func TestATeammateConnectsChecksAndRemoves(t *testing.T) {
	trust := map[string]string{".codex/config.toml": "[projects.'PROJECT']\ntrust_level = 'trusted'\n"}
	for name, content := range trustingGemini {
		trust[name] = content
	}
	trust[".claude.json"] = trustingClaude[".claude.json"]
	trust[".claude/settings.json"] = `{"enabledMcpjsonServers": ["` + name + `"]}`
	u := commitSetup(t, "claude-code,codex,gemini,opencode", trust)
	u.recordRequests()
	for client, want := range map[string]string{"claude": name + `: ` + name + ` +- . Connected`, "gemini": name + `.* - Connected`, "opencode": name + ` connected`} {
		u.wantMatch(u.run(client, "mcp", "list"), want)
		u.wantConnection()
		u.must(os.Remove(u.binary + ".log"))
	}
	u.wantMatch(u.askCodex(), `startupStatus.*`+name+`.*"status":"ready"`, `(?i)sessionStart.*hook-augment --scope project`)
	u.wantConnection()
	u.wantMatch(u.run("opencode", "agent", "list"), `codebase-memory-scout \(subagent\)`)

	binary := os.Getenv(binaryVariable)
	u.wantMatch(u.run(binary, "install", "--scope", "project", "--check"), "in step")
	u.wantMatch(u.run(binary, "doctor"), `ok +claude-code .*shop/\.mcp\.json: connected`, `ok +codex .*shop/.*connected`, `ok +gemini .*shop/.*connected`, `ok +opencode .*connected`)
	if changed := u.git("status", "--short"); changed != "" {
		t.Errorf("using the set-up changed the clone:\n%s", changed)
	}
	u.run(binary, "agents", "remove", "--all", "--scope", "project", "-y")
	u.git("add", "--all")
	if diff := u.git("diff", "--cached", "HEAD~"); diff != "" {
		t.Errorf("removal left:\n%s", diff)
	}
}

func TestClaudeCodeGetsOneReplyFromBothScopes(t *testing.T) {
	u := commitSetup(t, "claude-code", trustingClaude)
	u.run(u.binary, "cli", "index_repository", "--repo-path", u.project)
	reply := u.hookText(`{"hook_event_name": "SessionStart"}`)
	for _, scopes := range []string{"the project", "both scopes"} {
		seen := u.askClaude()
		if replies, servers := strings.Count(seen, reply), strings.Count(seen, "## "+name+`\n`); replies != 1 || servers != 1 {
			t.Errorf("with %s, the model got %d replies and %d servers", scopes, replies, servers)
		}
		u.run(u.binary, "agents", "add", "claude-code")
	}
}

func TestATeammateWithoutTheBinarySeesNoHookError(t *testing.T) {
	u := commitSetup(t, "claude-code,gemini", map[string]string{
		".claude.json": trustingClaude[".claude.json"], ".gemini/trustedFolders.json": trustingGemini[".gemini/trustedFolders.json"], ".gemini/settings.json": geminiWithKey,
	})
	u.run(u.binary, "cli", "index_repository", "--repo-path", u.project)
	seen, _ := u.askGemini()
	u.wantMatch(seen, "has indexed", "Code graph")

	u.must(os.Remove(u.binary))
	u.serveClaudeModel()
	u.wantMatch(u.run("claude", "-p", "hi", "--output-format", "stream-json", "--verbose"), `"subtype":"hook_response".*"stderr":"".*"exit_code":0`)
	if _, shown := u.askGemini(); strings.Contains(strings.ToLower(shown), "hook") || strings.Contains(shown, "not found") {
		t.Errorf("Gemini CLI complains:\n%s", shown)
	}
}

func TestThePluginsWork(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	prepare := func(t *testing.T, files map[string]string) *user {
		u := newHome(t, "home", files)
		u.run(os.Getenv(binaryVariable), "install", "--skip-config")
		u.putBinaryOnPath()
		u.run(u.binary, "cli", "index_repository", "--repo-path", u.project)
		return u
	}
	t.Run("claude", func(t *testing.T) {
		u := prepare(t, trustingClaude)
		u.wantMatch(u.run("claude", "plugin", "validate", checkout), "passed")
		u.run("claude", "plugin", "marketplace", "add", checkout)
		u.run("claude", "plugin", "install", "codebase-memory@"+name)
		u.wantMatch(u.run("claude", "mcp", "list"), `plugin:codebase-memory:`+name+`: .*Connected`)
		// The listing of a subagent has its tools in brackets; the server's own list has one a line.
		const tool = "mcp__plugin_codebase-memory_" + name + "__recall"
		u.wantMatch(u.askClaude(), "has indexed", "in the code graph", `codebase-memory-scout.*`+tool+`, `, `\\n`+tool+`\\n`)
	})
	t.Run("gemini", func(t *testing.T) {
		u := prepare(t, map[string]string{".gemini/trustedFolders.json": `{"/": "TRUST_FOLDER"}`, ".gemini/settings.json": geminiWithKey})
		u.run("gemini", "extensions", "install", "--consent", filepath.Join(checkout, "packaging", "plugins", "gemini"))
		u.wantMatch(u.run("gemini", "mcp", "list"), name+`.* - Connected`)
		seen, _ := u.askGemini()
		u.wantMatch(seen, "has indexed", "Code graph", "codebase-memory-scout", "Find code, its users")
	})
}
