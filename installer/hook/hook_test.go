package hook

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var echo = Source{
	Session: func(cwd string) string { return "session " + filepath.Base(cwd) },
	Search:  func(_, pattern string) string { return "search " + pattern },
	File:    func(_, path string) string { return "file " + path },
}

func noEnv(string) string { return "" }

func TestReplies(t *testing.T) {
	standard := func(event, context string) string {
		return `{"hookSpecificOutput":{"additionalContext":"` + context + `","hookEventName":"` + event + `"}}` + "\n"
	}
	both := func(context string) string {
		return `{"additionalContext":"` + context + `",` + standard("PostToolUse", context)[1:]
	}
	for _, c := range []struct{ dialect, event, input, want string }{
		{"", "", `{"hook_event_name":"SubagentStart","cwd":"/r","agent_type":"scout"}`, standard("SubagentStart", "session r")},
		{"", "", "\uFEFF" + `{"hookEventName":"SessionStart","cwd":"/r"}` + "\r\n", standard("SessionStart", "session r")},
		{"", "", `{"hook_event_name":"PreToolUse","tool_name":"Grep","tool_input":{"pattern":"Build"}}`, standard("PreToolUse", "search Build")},
		{"", "", `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"rg -n Build"}}`, standard("PreToolUse", "search Build")},
		{"gemini", "", `{"hook_event_name":"AfterTool","tool_name":"read_file","tool_input":{"file_path":"a.go"}}`, standard("AfterTool", "file a.go")},
		{"augment", "", `{"hook_event_name":"SessionStart","workspace_roots":["/w"]}`, standard("SessionStart", "session w")},
		{"copilot", "PostToolUse", `{"toolName":"view","toolArgs":"{\"path\":\"a.go\"}"}`, both("file a.go")},
		// VS Code runs the same hook file.
		{"copilot", "PostToolUse", `{"tool_name":"read_file","tool_input":{"filePath":"a.go"}}`, both("file a.go")},
		{"copilot", "PostToolUse", `{"tool_name":"grep_search","tool_input":{"query":"Build","isRegexp":false}}`, both("search Build")},
		{"copilot", "PostToolUse", `{"tool_name":"run_in_terminal","tool_input":{"command":"rg Build"}}`, both("search Build")},
		{"", "", `{"hook_event_name":"PreToolUse","tool_name":"Glob","tool_input":{"pattern":"Build"}}`, ""},
		{"hermes", "", `{"hook_event_name":"pre_llm_call","cwd":"/r","tool_input":null}`, `{"context":"session r"}` + "\n"},
		{"kimi", "", `{"hook_event_name":"UserPromptSubmit","cwd":"/r"}`, "session r\n"},
		{"cline", "", `{"hookName":"TaskStart","workspaceRoots":["/r"]}`, `{"cancel":false,"contextModification":"session r","errorMessage":""}` + "\n"},
		{"", "", `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"make"}}`, ""},
		{"", "", `{"hook_event_name":"PreToolUse","tool_name":7,"tool_input":[]}`, ""},
		{"", "", `{"hook_event_name":"Stop"}`, ""},
		{"", "SessionStart", `{"cut`, ""},
		{"", "", ``, ""},
	} {
		var out strings.Builder
		Call{Dialect: c.dialect, Event: c.event, Getenv: noEnv}.Run(echo, strings.NewReader(c.input), &out)
		if out.String() != c.want {
			t.Errorf("%s %s:\ngot  %q\nwant %q", c.dialect, c.input, out.String(), c.want)
		}
	}
}

func TestFailsOpen(t *testing.T) {
	var out strings.Builder
	crashing := Source{Session: func(string) string { panic("damaged index") }}
	Call{Event: "SessionStart", Getenv: noEnv}.Run(crashing, strings.NewReader("{}"), &out)

	log := filepath.Join(t.TempDir(), "timeouts")
	env := map[string]string{"CBM_HOOK_DEADLINE_MS": "1", "CBM_HOOK_TIMEOUT_LOG": log}
	silent, writer := io.Pipe()
	defer writer.Close()
	Call{Getenv: func(name string) string { return env[name] }}.Run(echo, silent, &out)

	if logged, _ := os.ReadFile(log); out.Len() > 0 || !strings.Contains(string(logged), "after 50ms") {
		t.Errorf("printed %q and logged %q", out.String(), logged)
	}
}

func TestSearchPattern(t *testing.T) {
	for command, want := range map[string]string{
		`grep -rn "func Build" .`:                     "func Build",
		`cd src && /usr/bin/rg -t go -A 3 Build | wc`: "Build",
		`grep -A3 --include '*.go' -rie 'a|b' x`:      "a|b",
		`rg --glob=*.py --regexp=Model`:               "Model",
		`LC_ALL=C git grep -n Parse -- '*.go'`:        "Parse",
		`find . -name '*.c' | xargs grep -l kmalloc`:  "kmalloc",
		`grep -r -- -dashed .`:                        "-dashed",
		`ps aux | grep node`:                          "",
		`echo grep Build`:                             "",
		`git commit -m "grep Build"`:                  "",
		`grep -f patterns.txt src`:                    "",
		`rg --files src`:                              "",
		`grep "unclosed`:                              "",
		`grep`:                                        "",
	} {
		if got := searchPattern(command); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
