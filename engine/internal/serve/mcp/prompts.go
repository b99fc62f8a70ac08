package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
)

// prompt is a plan of tool calls. A step is left out when the profile lacks its tool, and the prompt when it lacks the main one.
type prompt struct {
	name, description, mainTool string
	arguments                   []mcp.PromptArgument
	task                        func(arguments map[string]string) string
	steps                       []step
}

type step struct{ tool, purpose string }

var projectArgument = mcp.PromptArgument{Name: "project", Description: "The project's name or path", Required: true}

var prompts = []prompt{
	{
		name: "explore_codebase", description: "Answer a question about a codebase from its graph", mainTool: "search_graph",
		arguments: []mcp.PromptArgument{projectArgument, {Name: "question", Description: "What to find out", Required: true}},
		task: func(a map[string]string) string {
			return fmt.Sprintf("Answer this question about the project %s, citing file:line:\n\n%s", a["project"], a["question"])
		},
		steps: []step{
			{"recall", "with the question; it often answers it alone"},
			{"search_graph", "to find the symbols involved"},
			{"trace_path", "to see what calls them and what they call"},
			{"get_code_snippet", "to read those that matter"},
			{"check_index_coverage", "before saying that something does not exist"},
		},
	},
	{
		name: "review_change_impact", description: "Find what a change can break, and which tests to run", mainTool: "trace_path",
		arguments: []mcp.PromptArgument{
			projectArgument,
			{Name: "change", Description: "The change to review", Required: true},
			{Name: "base_branch", Description: "The branch to compare with; by default the repository's main one"},
		},
		task: func(a map[string]string) string {
			return fmt.Sprintf("Review the impact of this change to the project %s, against the base branch %s. "+
				"Report the affected callers, routes and tests with file:line, and edit nothing:\n\n%s",
				a["project"], cmp.Or(a["base_branch"], "main (or the repository's default)"), a["change"])
		},
		steps: []step{
			{"detect_changes", "for the changed symbols, their dependants and the tests to run"},
			{"trace_path", "inbound, with include_tests and include_unproven, for each risky symbol"},
			{"get_code_snippet", "to check the callers that could break"},
			{"check_index_coverage", "for the changed files"},
		},
	},
}

func addPrompts(s *server.MCPServer, profile tools.Profile) {
	available := tools.Names(profile.Tools())
	for _, p := range prompts {
		if !slices.Contains(available, p.mainTool) {
			continue
		}
		s.AddPrompt(mcp.Prompt{Name: p.name, Description: p.description, Arguments: p.arguments},
			func(_ context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
				return p.get(request.Params.Arguments, available)
			})
	}
}

func (p prompt) get(arguments map[string]string, available []string) (*mcp.GetPromptResult, error) {
	for _, argument := range p.arguments {
		if argument.Required && strings.TrimSpace(arguments[argument.Name]) == "" {
			return nil, server.NewHandlerError(invalidParams("the prompt " + p.name + " needs the argument " + argument.Name))
		}
	}
	text := p.task(arguments) + "\n\nUse these tools, in this order, and stop when you know enough:"
	for _, s := range p.steps {
		if slices.Contains(available, s.tool) {
			text += "\n- " + s.tool + " " + s.purpose
		}
	}
	return mcp.NewGetPromptResult(p.description, []mcp.PromptMessage{mcp.NewPromptMessage(mcp.RoleUser, mcp.NewTextContent(text))}), nil
}

// invalidParams is an error that reaches the client as its own fault, not the server's.
type invalidParams string

func (e invalidParams) Error() string { return string(e) }

// JSONRPCError gives the error its code.
func (e invalidParams) JSONRPCError() mcp.JSONRPCError {
	return mcp.JSONRPCError{Error: mcp.NewJSONRPCErrorDetails(mcp.INVALID_PARAMS, string(e), nil)}
}
