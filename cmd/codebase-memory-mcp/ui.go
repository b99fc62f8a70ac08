package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
)

func init() { register(newUICommand) }

func newUICommand() *cobra.Command {
	var open bool
	command := &cobra.Command{
		Use: "ui", Short: "Explore the graph in a browser", Args: operands(0),
		Long: "Explore the graph in a browser, until Ctrl-C. The working directory's repository is indexed if need be.\n" +
			"The address that is printed holds a key to your code: keep it to yourself.",
		RunE: func(command *cobra.Command, _ []string) error {
			port, err := engine.ExplorerPort()
			if command.Flags().Changed("port") {
				port, err = portFlag(command)
			}
			if err != nil {
				return err
			}
			if !command.Flags().Changed("open") {
				open = isTerminal(command.OutOrStdout())
			}
			return engine.Explore(command.Context(), port, func(project string) { announceExplorer(command, port, project, open) })
		},
	}
	command.Flags().Int("port", 0, "listen on this port in place of ui_port, this time only")
	command.Flags().BoolVar(&open, "open", false, "open a browser (default: when run in a terminal)")
	return command
}

func portFlag(command *cobra.Command) (engine.Port, error) {
	number, err := command.Flags().GetInt("port")
	if err == nil && (number < 1 || number > math.MaxUint16) {
		err = fmt.Errorf("--port must be from 1 to %d, not %d", math.MaxUint16, number)
	}
	return engine.Port(number), err
}

func announceExplorer(command *cobra.Command, port engine.Port, project string, open bool) {
	address, err := port.Address(project)
	if err != nil {
		command.PrintErrln("warning: the explorer has no key:", err)
		return
	}
	fmt.Fprintln(command.OutOrStdout(), "The explorer is at", address)
	if !open {
		return
	}
	if err := port.OpenBrowser(project); err != nil {
		command.PrintErrf("No browser could be opened (%v); open the address yourself.\n", err)
	}
}

// saveExplorerFlags stores --ui and --port, where given, as the settings that every server follows.
func saveExplorerFlags(command *cobra.Command) error {
	for _, saved := range [][2]string{{"port", "ui_port"}, {"ui", "ui_enabled"}} {
		if flag := command.Flags().Lookup(saved[0]); flag != nil && flag.Changed {
			if err := engine.SetSetting(saved[1], flag.Value.String()); err != nil {
				return err
			}
		}
	}
	return nil
}
