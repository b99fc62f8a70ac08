// Package mcp serves the tools over the Model Context Protocol.
package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

const serverName = "codebase-memory-mcp"

// Options describe a server.
type Options struct {
	Version string
	Profile tools.Profile
}

// Serve answers one client until its input ends or ctx does.
func Serve(ctx context.Context, w *workspace.Workspace, options Options, in io.Reader, out io.Writer) error {
	c := newConnection(w, options.Profile, out)
	hooks := new(server.Hooks)
	hooks.AddBeforeCallTool(func(_ context.Context, _ any, request *mcp.CallToolRequest) {
		if tool, err := tools.Find(request.Params.Name); err == nil {
			request.Params.Name = tool.Name
		}
	})
	c.server = server.NewMCPServer(serverName, options.Version,
		server.WithInstructions(options.Profile.Instructions()), server.WithHooks(hooks), server.WithRecovery(),
		server.WithToolCapabilities(false), server.WithPromptCapabilities(false), server.WithResourceCapabilities(false, false),
	)
	for _, tool := range options.Profile.Tools() {
		c.server.AddTool(describe(tool), c.handler(tool))
	}
	addPrompts(c.server, options.Profile)
	return c.serve(ctx, in)
}

func describe(tool *tools.Tool) mcp.Tool {
	described := mcp.NewToolWithRawSchema(tool.Name, tool.Description, tool.InputSchema())
	described.Annotations = mcp.ToolAnnotation{
		ReadOnlyHint: new(tool.Effect == tools.Reads), DestructiveHint: new(tool.Effect == tools.Replaces), OpenWorldHint: new(false),
	}
	return described
}

// offered finds a tool that the profile allows.
func offered(profile tools.Profile, name string) (*tools.Tool, error) {
	tool, err := tools.Find(name)
	if err == nil && !slices.Contains(tool.Profiles, profile) {
		return nil, fmt.Errorf("tool %q is not in this server's profile, which has: %s", name, strings.Join(tools.Names(profile.Tools()), ", "))
	}
	return tool, err
}

func (c *connection) handler(tool *tools.Tool) server.ToolHandlerFunc {
	return func(ctx context.Context, call mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		request := tools.Request{MaxBytes: tools.DefaultAnswerBytes}
		if raw := call.Params.RawArguments; len(raw) > 0 {
			var err error
			if request.Arguments, err = tools.DecodeArguments(raw); err != nil {
				return mcp.NewToolResultError(err.Error()), nil
			}
		}
		if meta := call.Params.Meta; meta != nil && meta.ProgressToken != nil {
			request.Progress = c.progressReporter(meta.ProgressToken)
		}
		return Result(tool.Call(ctx, c.workspace, request)), nil
	}
}

// Result is a reply as the protocol carries it.
func Result(reply tools.Reply) *mcp.CallToolResult {
	result := mcp.NewToolResultText(reply.Text)
	if result.IsError = reply.Failed; reply.IsJSON {
		result.StructuredContent = json.RawMessage(reply.Text)
	}
	return result
}
