package mcp

import (
	"encoding/json"
	"net/url"
	"os"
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
	rootsWait = 3 * time.Second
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
		dirs = append(dirs, localPath(root.URI, runtime.GOOS == "windows"))
	}
	r.workspace.SetRoots(dirs)
}

// localPath is the folder that a root names. Clients send proper file URIs, bare paths, and paths behind "file://"
// that are not escaped. A root that is no folder of this machine gives a path that is not absolute.
func localPath(root string, onWindows bool) string {
	scheme, path, _ := strings.Cut(root, ":")
	if !strings.EqualFold(scheme, "file") {
		return pathOn(root, onWindows)
	}
	if onWindows {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	literal := pathOn(withoutAuthority(path, onWindows), onWindows)
	unescaped, err := url.PathUnescape(path)
	if err != nil {
		return literal
	}
	decoded := pathOn(withoutAuthority(unescaped, onWindows), onWindows)
	if decoded != literal && !exists(decoded) && exists(literal) {
		return literal
	}
	return decoded
}

// withoutAuthority takes the host out of what follows "file:". On Windows, another host is that of a network share.
func withoutAuthority(path string, onWindows bool) string {
	rest, hasAuthority := strings.CutPrefix(path, "//")
	host, below, _ := strings.Cut(rest, "/")
	switch {
	case !hasAuthority:
		return path
	case host == "" || strings.EqualFold(host, "localhost"):
		return "/" + below
	case onWindows && !startsWithDrive(rest):
		return path
	}
	if own, _ := os.Hostname(); strings.EqualFold(host, own) {
		return "/" + below
	}
	return rest
}

func pathOn(path string, onWindows bool) string {
	if !onWindows {
		return path
	}
	path = strings.ReplaceAll(path, "/", `\`)
	if afterSlash := strings.TrimPrefix(path, `\`); startsWithDrive(afterSlash) {
		return afterSlash
	}
	if strings.HasPrefix(path, `\\`) {
		return `\\` + strings.TrimLeft(path, `\`)
	}
	return path
}

func startsWithDrive(path string) bool { return len(path) > 1 && path[1] == ':' }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
