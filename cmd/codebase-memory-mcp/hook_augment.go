package main

import (
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/hook"
)

func init() { register(newHookCommand) }

var hookSource = hook.Source{Session: engine.SessionContext, Search: engine.SearchContext, File: engine.FileContext}

func newHookCommand() *cobra.Command {
	call := hook.Call{Getenv: os.Getenv}
	var scope, agent string
	var variables []string
	command := &cobra.Command{
		Use:   agents.HookCommand,
		Short: "Answer an agent's hook with context from the graph (always exits 0)",
		Run: func(command *cobra.Command, _ []string) {
			for _, variable := range variables {
				name, value, _ := strings.Cut(variable, "=")
				if strings.Contains(value, "${") {
					value = os.ExpandEnv(value) // as agents do for the server's entry
				}
				if strings.HasPrefix(name, "CBM_") {
					_ = os.Setenv(name, value) // a hook reports nothing
				}
			}
			if scope != "" {
				call.IsAnsweredElsewhere = func(at hook.Occasion) bool { return installer.IsAnsweredElsewhere(agent, agents.Scope(scope), at) }
			}
			call.Run(hookSource, command.InOrStdin(), command.OutOrStdout())
		},
	}
	command.SetFlagErrorFunc(func(*cobra.Command, error) error { return nil })
	command.Flags().StringVar(&call.Dialect, "dialect", "", "the agent's form of reply: copilot, hermes, kimi or cline; any other gets the common one")
	command.Flags().StringVar(&call.Event, "event", "", "the event, for agents whose input does not name it")
	command.Flags().StringVar(&scope, "scope", "", "project or plugin: stay silent if --agent also has this hook in an earlier scope")
	command.Flags().StringVar(&agent, "agent", "", "the agent's `ID`, for --scope")
	command.Flags().StringArrayVar(&variables, "env", nil, "a CBM_ variable that the server has too, as `NAME=VALUE`")
	return command
}

// withoutHookEvent is the server's input. An event in it is from Claude Code's hook, started without its arguments.
func withoutHookEvent(command *cobra.Command) io.Reader {
	call := hook.Call{Getenv: os.Getenv}
	call.IsAnsweredElsewhere = func(at hook.Occasion) bool { return installer.IsAnsweredElsewhere("claude-code", agents.UserScope, at) }
	return hook.Divert(command.InOrStdin(), func(event io.Reader) { call.Run(hookSource, event, command.OutOrStdout()) })
}
