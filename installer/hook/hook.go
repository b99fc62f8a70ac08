// Package hook answers the agents' hooks with context from the graph. A hook only ever adds text:
// whatever goes wrong, it prints nothing and the agent goes on.
package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const (
	// maxInputBytes allows for events that carry the whole file that was read.
	maxInputBytes = 16 << 20

	defaultDeadline = 2 * time.Second
	minDeadline     = 50 * time.Millisecond
	maxDeadline     = 10 * time.Second
)

// Source is what the graph has to say. Each function returns "" if that is nothing.
type Source struct {
	Session func(cwd string) string
	Search  func(cwd, pattern string) string
	File    func(cwd, path string) string
}

// Call is one run of the hook.
type Call struct {
	// Dialect is the agent's, and Event is for agents whose input does not name it. Both may be empty.
	Dialect, Event string
	Getenv         func(name string) string
	// IsAnsweredElsewhere, if set, reports that another hook of ours gives the same reply.
	IsAnsweredElsewhere func(Occasion) bool
}

// Occasion is when and where a hook runs.
type Occasion struct {
	Event, Dir string
	// HasTimestamp tells the input of Copilot CLI and VS Code from that of Claude Code, whose hooks they also run.
	HasTimestamp bool
}

// Run reads one event and prints at most one reply, within the deadline.
func (c Call) Run(source Source, in io.Reader, out io.Writer) {
	replies := make(chan string, 1)
	go func() {
		defer close(replies)
		// A panic ends with status 2, which several agents take as an order to block the tool.
		defer func() { _ = recover() }()
		replies <- c.answer(source, in)
	}()
	select {
	case reply := <-replies:
		fmt.Fprint(out, reply)
	case <-time.After(c.deadline()):
		c.logTimeout()
	}
}

func (c Call) deadline() time.Duration {
	ms, err := strconv.ParseInt(strings.TrimSpace(c.Getenv("CBM_HOOK_DEADLINE_MS")), 10, 32)
	if err != nil {
		return defaultDeadline
	}
	return min(max(time.Duration(ms)*time.Millisecond, minDeadline), maxDeadline)
}

func (c Call) logTimeout() {
	log, err := os.OpenFile(c.Getenv("CBM_HOOK_TIMEOUT_LOG"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer log.Close()
	fmt.Fprintf(log, "%s hook-augment gave up after %s\n", time.Now().Format(time.RFC3339), c.deadline())
}

func (c Call) answer(source Source, in io.Reader) string {
	e, ok := readEvent(in)
	if !ok {
		return ""
	}
	name := cmp.Or(c.Event, e.text("hook_event_name", "hookEventName", "hookName"))
	cwd, err := filepath.Abs(e.text("cwd", "workspace_roots", "workspaceRoots"))
	if err != nil {
		return ""
	}
	context := e.context(source, name, cwd)
	if context == "" || (c.IsAnsweredElsewhere != nil && c.IsAnsweredElsewhere(Occasion{name, cwd, e["timestamp"] != nil})) {
		return ""
	}
	return spell(strings.ToLower(c.Dialect), name, context)
}

// event is a hook's input. Agents disagree on the names of its fields, and on their types.
type event map[string]any

// readEvent stops at the end of the object, as some agents leave the pipe open.
func readEvent(in io.Reader) (e event, ok bool) {
	// PowerShell puts a byte-order mark before what it pipes.
	start := make([]byte, len("\uFEFF"))
	n, _ := io.ReadFull(in, start)
	in = io.MultiReader(bytes.NewReader(bytes.TrimPrefix(start[:n], []byte("\uFEFF"))), in)
	err := json.NewDecoder(io.LimitReader(in, maxInputBytes)).Decode(&e)
	return e, err == nil
}

// text is the first of the fields that holds a string, or a list that starts with one.
func (e event) text(fields ...string) string {
	for _, field := range fields {
		value := e[field]
		if list, ok := value.([]any); ok && len(list) > 0 {
			value = list[0]
		}
		if text, _ := value.(string); text != "" {
			return text
		}
	}
	return ""
}

func (e event) toolInput() (input event) {
	for _, field := range []string{"tool_input", "toolArgs"} {
		switch value := e[field].(type) {
		case map[string]any:
			return value
		case string:
			input, _ = readEvent(strings.NewReader(value))
		}
	}
	return input
}

func (e event) context(source Source, name, cwd string) string {
	switch strings.ToLower(name) {
	case "sessionstart", "subagentstart", "userpromptsubmit", "postcompaction", "precompact", "taskstart", "taskresume", "pre_llm_call":
		return source.Session(cwd)
	case "pretooluse", "posttooluse", "aftertool":
		return e.toolContext(source, cwd)
	default:
		return ""
	}
}

func (e event) toolContext(source Source, cwd string) string {
	input, pattern := e.toolInput(), ""
	switch strings.ToLower(e.text("tool_name", "toolName")) {
	case "read", "readfile", "read_file", "view":
		if path := input.text("file_path", "filePath", "path", "absolute_path"); path != "" {
			return source.File(cwd, path)
		}
	case "grep", "grep_search", "rg":
		pattern = input.text("pattern", "query")
	case "bash", "powershell", "run_in_terminal", "run_shell_command":
		pattern = searchPattern(input.text("command"))
	}
	if pattern == "" {
		return ""
	}
	return source.Search(cwd, pattern)
}

// spell puts the context in the agent's form of reply. Most agents share the first one.
func spell(dialect, eventName, context string) string {
	reply := map[string]any{"hookSpecificOutput": map[string]string{"hookEventName": eventName, "additionalContext": context}}
	switch dialect {
	case "kimi":
		return context + "\n"
	case "copilot":
		// Copilot CLI and VS Code share a hook file. The first reads only this field, the second only the other.
		reply["additionalContext"] = context
	case "hermes":
		reply = map[string]any{"context": context}
	case "cline":
		reply = map[string]any{"cancel": false, "contextModification": context, "errorMessage": ""}
	}
	data, _ := json.Marshal(reply) // strings always encode
	return string(data) + "\n"
}
