package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
)

// noDaemon is the exit status of `daemon status` when none runs.
const noDaemon exitStatus = 1

func init() { register(newDaemonCommand) }

func newDaemonCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "daemon", Short: "Keep the indexes fresh and the explorer up while no agent is open", RunE: helpOrUnknown,
		Long: "Keep the indexes fresh and the explorer up while no agent is open. Nothing else needs the daemon.",
	}
	start := daemonCommand("start", "Start the daemon, unless it is running", startDaemon)
	start.Flags().Bool("open", false, "open the explorer in a browser")
	start.Flags().Int("port", 0, "the explorer's port; saved as ui_port")
	run := daemonCommand("run", "Be the daemon, in the foreground", func(command *cobra.Command, d engine.Daemon) error {
		return engine.RunDaemon(command.Context(), d)
	})
	command.AddCommand(start, run, daemonCommand("stop", "Stop the daemon", stopDaemon), daemonCommand("status", "Say whether the daemon is running", showDaemon))
	return command
}

func daemonCommand(name, short string, act func(*cobra.Command, engine.Daemon) error) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: operands(0), RunE: func(command *cobra.Command, _ []string) error {
		d, err := engine.LocateDaemon()
		if err != nil {
			return err
		}
		return act(command, d)
	}}
}

func startDaemon(command *cobra.Command, d engine.Daemon) error {
	if command.Flags().Changed("port") {
		port, err := portFlag(command)
		if err != nil {
			return err
		}
		if err := port.Check(); err != nil {
			return fmt.Errorf("%w. Nothing was changed", err)
		}
	}
	if err := saveExplorerFlags(command); err != nil {
		return err
	}
	if d.PID() == 0 {
		if err := d.Start(command.Context(), "daemon", "run"); err != nil {
			return err
		}
	}
	return showDaemon(command, d)
}

func stopDaemon(command *cobra.Command, d engine.Daemon) error {
	said := "The daemon has stopped."
	if d.PID() == 0 {
		said = "The daemon is not running."
	} else if err := d.Stop(command.Context()); err != nil {
		return err
	}
	_, err := fmt.Fprintln(command.OutOrStdout(), said)
	return err
}

func showDaemon(command *cobra.Command, d engine.Daemon) error {
	if d.PID() == 0 {
		fmt.Fprintln(command.OutOrStdout(), "The daemon is not running; `daemon start` starts it.")
		return noDaemon
	}
	fmt.Fprintf(command.OutOrStdout(), "The daemon is running as process %d, and logs to %s\n", d.PID(), d.LogFile())
	port, err := engine.ExplorerPort()
	if err != nil {
		return err
	}
	if err := port.Await(command.Context()); err != nil {
		command.PrintErrln("warning:", err)
		return nil
	}
	open, _ := command.Flags().GetBool("open") // only start has the flag
	announceExplorer(command, port, "", open)
	return nil
}
