package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer"
)

func init() { register(newAgentsCommand) }

func newAgentsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "agents",
		Short: "List, set up and remove coding agents one by one",
		RunE:  helpOrUnknown,
	}
	var addOptions installer.Options
	add := newAgentsChangeCommand("add", "Set up agents, detected or not", "every detected agent", &addOptions, (*installer.Installer).Add)
	addShapeFlags(add, &addOptions)
	remove := newAgentsChangeCommand("remove", "Take out of agents what was installed", "every agent of the scope, and at user scope the PATH entry",
		new(installer.Options), (*installer.Installer).Remove)
	command.AddCommand(newAgentsListCommand(), add, remove, newAgentsShowCommand())
	return command
}

func newAgentsListCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "list",
		Aliases: []string{"ls"},
		Short:   "List every known agent, and whether it is detected and configured",
		Args:    cobra.NoArgs,
		RunE:    withInstaller(func(in *installer.Installer, _ *cobra.Command, _ []string) error { return in.List(asJSON) }),
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return command
}

func newAgentsChangeCommand(name, short, all string, o *installer.Options, change func(*installer.Installer, context.Context, installer.Options) error) *cobra.Command {
	command := &cobra.Command{
		Use:               name + " ID... | --all | --file PATH --key KEY",
		Short:             short,
		ValidArgsFunction: completeAgents,
		RunE: withInstaller(func(in *installer.Installer, command *cobra.Command, args []string) error {
			o.Agents = splitCommas(args)
			return change(in, command.Context(), *o)
		}),
	}
	addChangeFlags(command, o)
	command.Flags().BoolVar(&o.All, "all", false, all)
	command.Flags().StringVar(&o.File, "file", "", "the config `file` of an agent that is not on the list")
	command.Flags().StringVar(&o.Key, "key", "", "the `key` of the servers in that file, such as mcp.servers")
	command.Flags().StringVar(&o.Format, "format", "", "that file's `format`, if its extension does not tell: json, json5, toml or yaml")
	return command
}

func newAgentsShowCommand() *cobra.Command {
	var o installer.Options
	command := &cobra.Command{
		Use:               "show ID",
		Short:             "Print an agent's entry, for dotfiles that you write yourself",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeAgents,
		RunE: withInstaller(func(in *installer.Installer, _ *cobra.Command, args []string) error {
			o.Agents = args
			return in.Show(o)
		}),
	}
	addScopeFlag(command, &o)
	addShapeFlags(command, &o)
	return command
}

func completeAgents(*cobra.Command, []string, string) (ids []cobra.Completion, _ cobra.ShellCompDirective) {
	for _, a := range agents.All() {
		ids = append(ids, cobra.CompletionWithDesc(a.ID, a.Name))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
