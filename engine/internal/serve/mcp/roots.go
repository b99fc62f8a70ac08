package mcp

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

const (
	rootsRequestID = `"roots"`
	// rootsWait is how long calls wait for a client that offered its roots and does not send them.
	rootsWait = time.Second
)

// roots learns which folders the client has open. Only the goroutine that receives messages calls its methods.
type roots struct {
	workspace *workspace.Workspace
	out       *output
	offered   bool
	// known is closed unless a request for the roots is outstanding. giveUp closes it.
	known  chan struct{}
	giveUp func()
	asked  bool
	// connected tells the workspace, once.
	connected func()
}

func newRoots(w *workspace.Workspace, out *output) *roots {
	r := &roots{workspace: w, out: out, known: make(chan struct{}), giveUp: func() {}, connected: sync.OnceFunc(w.Connected)}
	close(r.known)
	return r
}

func (r *roots) ask() {
	if !r.offered {
		r.clientReady()
		return
	}
	known := make(chan struct{})
	r.asked, r.known, r.giveUp = true, known, sync.OnceFunc(func() {
		r.connected()
		close(known)
	})
	time.AfterFunc(rootsWait, r.giveUp)
	r.out.send(map[string]any{"jsonrpc": mcp.JSONRPC_VERSION, "id": json.RawMessage(rootsRequestID), "method": mcp.MethodListRoots})
}

// clientReady is for clients that have no roots, or no handshake.
func (r *roots) clientReady() {
	if !r.asked {
		r.connected()
	}
}

func (r *roots) answered(id, result json.RawMessage) {
	if string(id) != rootsRequestID {
		return
	}
	defer r.giveUp()
	var answer mcp.ListRootsResult
	if json.Unmarshal(result, &answer) != nil {
		return
	}
	var dirs []string
	for _, root := range answer.Roots {
		if dir := localPath(root.URI); dir != "" {
			dirs = append(dirs, dir)
		}
	}
	r.workspace.SetRoots(dirs)
}

// localPath is the folder that a file URI names on this machine, or "".
func localPath(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" && parsed.Host != "localhost" {
		return ""
	}
	if runtime.GOOS == "windows" {
		return filepath.FromSlash(strings.TrimPrefix(parsed.Path, "/"))
	}
	return parsed.Path
}
