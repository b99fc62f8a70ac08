package installer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

const (
	handshakeTimeout = 10 * time.Second
	maxReplyBytes    = 10 << 20
)

// launch is the process that an MCP entry describes.
type launch struct{ argv, env []string }

func launchOf(entry any) (l launch) {
	words := listAt(entry, edit.Keys("command"))
	if _, command := commandOf(entry); words == nil && command != "" {
		words = []any{command}
	}
	if len(words) == 0 {
		return l
	}
	for _, word := range slices.Concat(words, listAt(entry, edit.Keys("args"))) {
		l.argv = append(l.argv, fmt.Sprint(word))
	}
	for _, key := range envKeys {
		variables, _ := edit.Lookup(entry, edit.Keys(key))
		for _, name := range sortedKeys(variables) {
			value, _ := edit.Lookup(variables, edit.Keys(name))
			l.env = append(l.env, fmt.Sprintf("%s=%v", name, value))
		}
	}
	return l
}

type handshakeResult struct {
	server string
	tools  int
	err    error
}

// handshake starts the server as an agent would, and lists its tools. It speaks the protocol itself,
// since a client library would hide what it must report: the exit status and stray output.
func (l launch) handshake(ctx context.Context) (result handshakeResult) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	// In an empty folder the server finds nothing to index.
	dir, err := os.MkdirTemp("", program+"-doctor-")
	if err != nil {
		return handshakeResult{err: err}
	}
	defer os.RemoveAll(dir)
	var stderr bytes.Buffer
	server := exec.CommandContext(ctx, l.argv[0], l.argv[1:]...)
	server.Dir, server.Env, server.Stderr, server.WaitDelay = dir, append(os.Environ(), l.env...), &stderr, time.Second
	requests, inErr := server.StdinPipe()
	replies, outErr := server.StdoutPipe()
	if err := errors.Join(inErr, outErr, server.Start()); err != nil {
		return handshakeResult{err: fmt.Errorf("cannot be started: %w", cause(err))}
	}
	// A wrapper's child may keep the pipe open after the wrapper is killed.
	context.AfterFunc(ctx, func() { _ = replies.Close() })
	result = converse(requests, json.NewDecoder(io.LimitReader(replies, maxReplyBytes)))
	timedOut := ctx.Err() != nil
	_ = requests.Close()
	defer time.AfterFunc(time.Second, cancel).Stop()
	_ = server.Wait() // its status is reported below, where it matters
	switch {
	case result.err != nil && timedOut:
		result.err = fmt.Errorf("gave no answer in %s", handshakeTimeout)
	case errors.Is(result.err, io.EOF):
		lastWords := strings.TrimSpace(stderr.String())
		result.err = fmt.Errorf("ended before it answered (%s) %s", server.ProcessState, lastWords[strings.LastIndexByte(lastWords, '\n')+1:])
	}
	return result
}

// runHook gives the program an event that has no answer, which it must take in silence.
func runHook(ctx context.Context, path string) error {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	hook := exec.CommandContext(ctx, path, agents.HookCommand)
	hook.Stdin, hook.WaitDelay = strings.NewReader("{}"), time.Second
	if err := hook.Run(); err != nil {
		return fmt.Errorf("%s fails: %w", path, cause(err))
	}
	return nil
}

type reply struct {
	ID     any
	Method string
	Error  *struct{ Message string }
	Result struct {
		ServerInfo struct{ Name, Version string }
		Tools      []json.RawMessage
	}
}

func converse(requests io.Writer, replies *json.Decoder) handshakeResult {
	call := func(lines string) (r reply, err error) {
		_, _ = io.WriteString(requests, lines+"\n") // a server that has ended shows as the end of its output
		for r.ID == nil || r.Method != "" {
			r = reply{}
			if err := replies.Decode(&r); errors.Is(err, io.EOF) {
				return r, err
			} else if err != nil {
				return r, fmt.Errorf("printed something that is not MCP: %w", err)
			}
		}
		if r.Error != nil {
			return r, fmt.Errorf("answered with an error: %s", r.Error.Message)
		}
		return r, nil
	}
	hello, err := call(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}`)
	if err != nil {
		return handshakeResult{err: err}
	}
	list, err := call(`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/list"}`)
	if err == nil && len(list.Result.Tools) == 0 {
		err = errors.New("offers no tools")
	}
	info := hello.Result.ServerInfo
	return handshakeResult{server: strings.TrimSpace(info.Name + " " + info.Version), tools: len(list.Result.Tools), err: err}
}
