package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/mcp"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type (
	// Tool is one operation, with its description and arguments.
	Tool = tools.Tool
	// Param is one argument of a tool.
	Param = tools.Param
	// Request is one use of a tool.
	Request = tools.Request
	// Reply is a tool's answer, or the reason that it has none.
	Reply = tools.Reply
	// Progress is how far long work has come.
	Progress = tools.Progress
)

// MaxRequestBytes is the limit on a request, from a client or the command line.
const MaxRequestBytes = tools.MaxRequestBytes

// RunWorkerIfAsked must be the first call of a program that indexes, since parsers run in child processes
// of the same executable. In such a process it does not return.
func RunWorkerIfAsked() { index.RunWorkerIfAsked() }

// Tools returns every tool, sorted by name.
func Tools() []*Tool { return tools.All() }

// FindTool returns the tool of a name or an alias. The error has close matches.
func FindTool(name string) (*Tool, error) { return tools.Find(name) }

// ToolNames lists the tools of a profile: "", "analysis", "scout" or "context".
func ToolNames(profile string) []string { return tools.Names(tools.Profile(profile).Tools()) }

// DecodeArguments reads a JSON object of a tool's arguments.
func DecodeArguments(data []byte) (map[string]any, error) { return tools.DecodeArguments(data) }

// Envelope is a reply as MCP carries it, ready to be written as JSON.
func Envelope(reply Reply) any { return mcp.Result(reply) }

// Options describe how an Engine is used.
type Options struct {
	// Dir settles the project when a call names none. The default is the working directory.
	Dir string
	// LongLived lets the engine watch projects and index in the background, as a server does.
	LongLived bool
}

// Engine calls tools on the projects in the cache. It is safe for concurrent use.
type Engine struct{ workspace *workspace.Workspace }

// Open reads no index yet.
func Open(options Options) (*Engine, error) {
	return open(workspace.Options{WorkingDir: cmp.Or(options.Dir, "."), LongLived: options.LongLived})
}

func open(options workspace.Options) (*Engine, error) {
	importFormerSettings()
	w, err := workspace.New(options)
	if err != nil {
		return nil, err
	}
	return &Engine{w}, nil
}

// Close stops all work. An unfinished index run leaves the earlier graph as it was.
func (e *Engine) Close() { e.workspace.Close() }

// Call runs a tool. Whatever goes wrong is in the reply.
func (e *Engine) Call(ctx context.Context, tool *Tool, request Request) Reply {
	return tool.Call(ctx, e.workspace, request)
}

// AllowRoot records the user's consent to index a folder, and returns its resolved path.
// A folder that would otherwise be refused, such as the home folder, needs approveSensitive.
func (e *Engine) AllowRoot(path string, approveSensitive bool) (string, error) {
	return e.workspace.AllowRoot(path, approveSensitive)
}

// ResetIndexes deletes every index of this format. What users wrote stays, and so do the C program's files.
func ResetIndexes() error {
	e, err := Open(Options{})
	if err != nil {
		return err
	}
	defer e.Close()
	projects, err := e.workspace.Projects()
	for _, project := range projects {
		if failure := e.workspace.ResetIndex(project); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", project.Name, failure))
		}
	}
	return err
}
