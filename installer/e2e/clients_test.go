//go:build clients && linux

package e2e

import (
	"bufio"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Trust is the user's to give, so the tests give it and the installer never does.
var (
	trustingClaude = map[string]string{".claude.json": `{"projects": {"PROJECT": {"hasTrustDialogAccepted": true}}}`}
	trustingGemini = map[string]string{
		".gemini/trustedFolders.json": `{"PROJECT": "TRUST_FOLDER"}`,
		".gemini/settings.json":       "{\n  // mine\n  \"ui\": {\"theme\": \"Default\"}\n}\n",
	}
)

func TestClientsReadOurEntry(t *testing.T) {
	for _, c := range []struct {
		client, list string
		files        map[string]string
		// want is a pattern in which BIN stands for the binary.
		want     string
		connects bool
	}{
		{"claude", "mcp list", trustingClaude, name + `: BIN +- . Connected`, true},
		{"opencode", "mcp list", map[string]string{".config/opencode/opencode.jsonc": "{\r\n\t// mine\r\n\t\"mcp\": {},\r\n}"}, name + ` connected`, true},
		{"gemini", "mcp list", trustingGemini, name + `: BIN +\(stdio\) - Connected`, true},
		{"qwen", "mcp list", nil, name + `: BIN +\(stdio\) - Connected`, true},
		{"qodercli", "mcp list", nil, name + `: BIN +\(stdio\) - Connected`, true},
		{"amp", "mcp list", map[string]string{".config/amp/settings.json": "{}"}, name + ` +command +\S*BIN`, false},
		{"codex", "mcp list --json", map[string]string{".codex/config.toml": "mcp_servers = { other = { command = 'x' } } # mine\n"}, `(?s)"name": "` + name + `",\s*"enabled": true.*"command": "BIN"`, false},
		{"copilot", "mcp list --json", nil, `(?s)"` + name + `".*"BIN".*"source": "user"`, false},
		{"auggie", "mcp list --json", nil, `(?s)"name": ?"` + name + `".*BIN`, false},
		{"cline", "config mcp --json", nil, `(?s)"name": ?"` + name + `".*"transportType": ?"stdio"`, false},
	} {
		t.Run(c.client, func(t *testing.T) {
			u := newUser(t, c.client, c.files)
			u.wantMatch(u.run(u.binary, "doctor"), `ok .*connected to `+name)
			u.recordRequests()
			listing := u.run(c.client, strings.Fields(c.list)...)
			u.wantMatch(listing, strings.ReplaceAll(c.want, "BIN", regexp.QuoteMeta(u.binary)))
			if regexp.MustCompile(`(?i)invalid|validation|failed to (load|parse)`).MatchString(listing) {
				t.Errorf("the client complains:\n%s", listing)
			}
			if c.connects {
				u.wantConnection()
			}
			// By now some clients have rewritten their file.
			u.run(u.binary, "agents", "remove", "--all", "-y")
			if listing := u.run(c.client, strings.Fields(c.list)...); strings.Contains(listing, name) {
				t.Errorf("still listed after removal:\n%s", listing)
			}
		})
	}
}

func TestCodexConnectsAndParsesOurHooks(t *testing.T) {
	u := newUser(t, "codex", nil)
	u.wantMatch(u.askCodex(), `"trace_path"`, `(?i)sessionStart.*hook-augment`, `"trustStatus":"untrusted"`)
}

// askCodex returns its lists of hooks and of servers, and starts a thread in the repository. It needs no model for that.
func (u *user) askCodex() string {
	server := u.command("codex", "app-server")
	requests, err := server.StdinPipe()
	u.must(err)
	replies, err := server.StdoutPipe()
	u.must(err)
	u.must(server.Start())
	_, err = io.WriteString(requests, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"t","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[]}}
{"id":3,"method":"mcpServerStatus/list","params":{}}
{"id":4,"method":"thread/start","params":{"cwd":"`+u.project+`"}}
`)
	u.must(err)
	said, lines := "", bufio.NewReader(replies)
	hasStarted := regexp.MustCompile(`startupStatus.*"status":"(ready|failed)"`).MatchString
	for err == nil && (!strings.Contains(said, `{"id":2,`) || !strings.Contains(said, `{"id":3,`) || !hasStarted(said)) {
		var line string
		line, err = lines.ReadString('\n')
		said += line
	}
	u.must(requests.Close())
	_ = server.Wait()
	return said
}

func TestOpenCodeLoadsOurSubagents(t *testing.T) {
	u := newUser(t, "opencode", nil)
	u.wantMatch(u.run("opencode", "agent", "list"), `codebase-memory-scout \(subagent\)`, `codebase-memory \(subagent\)`, `codebase-memory-auditor \(subagent\)`)
}

func TestInspectorIndexesAndTraces(t *testing.T) {
	u := newUser(t, "inspector", map[string]string{".cursor/mcp.json": "{}"})
	call := func(tool string, args ...string) string {
		return u.run("inspector", append([]string{
			"--cli", "--config", filepath.Join(u.home, ".cursor", "mcp.json"), "--server", name,
			"--method", "tools/call", "--tool-name", tool, "--tool-arg",
		}, args...)...)
	}
	u.wantMatch(call("index_repository", "repo_path="+u.project), `indexed`)
	u.wantMatch(call("trace_path", "function_name=PriceOrder", "direction=inbound"), `Checkout.*shop\.go:5`)
}
