package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
)

func init() { register(newNotesCommand) }

func newNotesCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "notes", Short: "List, attach and export memories, decisions, traces and links", RunE: helpOrUnknown,
		Long: "List, attach and export memories, decisions, traces and links.\n\n" +
			"Notes follow their repository through a move or a fresh clone. Those that no repository claims can be attached to one.",
	}
	list := &cobra.Command{Use: "list", Short: "List the repositories that have notes", Args: operands(0), RunE: withEngine(listNotes)}
	list.Flags().Bool("unclaimed", false, "list only the notes that no repository claims")
	attach := &cobra.Command{
		Use: "attach ID [FOLDER]", Short: "Add unclaimed notes to those of a folder's repository (default: this one)",
		Args: cobra.RangeArgs(1, 2), RunE: withEngine(attachNotes),
	}
	export := &cobra.Command{
		Use: "export [ID | FOLDER]", Short: "Print notes as JSON (default: those of all repositories)",
		Args: cobra.MaximumNArgs(1), RunE: withEngine(exportNotes),
	}
	export.Flags().StringP("output", "o", "", "write this `file` instead")
	command.AddCommand(list, attach, export)
	return command
}

func withEngine(act func(*cobra.Command, *engine.Engine, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		e, err := engine.Open(engine.Options{})
		if err != nil {
			return err
		}
		defer e.Close()
		return act(command, e, args)
	}
}

func listNotes(command *cobra.Command, e *engine.Engine, _ []string) error {
	all, err := e.Notes(command.Context(), "")
	if err != nil {
		return err
	}
	onlyUnclaimed, _ := command.Flags().GetBool("unclaimed")
	var rows strings.Builder
	anyUnclaimed := false
	for _, n := range all {
		where := strings.Join(n.Paths, ", ")
		if where == "" {
			anyUnclaimed = true
			where = "unclaimed, last at " + cmp.Or(n.LastPath, "an unknown path")
		} else if onlyUnclaimed {
			continue
		}
		fmt.Fprintf(&rows, "%s\t%d\t%d\t%d\t%d\t%s\n", n.ID, len(n.Memories), len(n.Decisions), len(n.Traces), len(n.Links), where)
	}
	if rows.Len() == 0 {
		_, err := fmt.Fprintln(command.OutOrStdout(), "There are none.")
		return err
	}
	table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, "ID\tMEMORIES\tRECORD VERSIONS\tTRACES\tLINKS\tREPOSITORY\n"+rows.String())
	if anyUnclaimed {
		fmt.Fprintln(table, "\n`notes export ID` shows what is in one, and `notes attach ID FOLDER` gives it to a repository.")
	}
	return table.Flush()
}

func attachNotes(command *cobra.Command, e *engine.Engine, args []string) error {
	folder := "."
	if len(args) > 1 {
		folder = args[1]
	}
	root, err := e.AttachNotes(command.Context(), args[0], folder)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "The notes of %s now belong to %s\n", args[0], root)
	return err
}

func exportNotes(command *cobra.Command, e *engine.Engine, args []string) error {
	chosen, err := e.Notes(command.Context(), strings.Join(args, ""))
	if err != nil {
		return err
	}
	file, _ := command.Flags().GetString("output")
	if file == "" || file == "-" {
		return engine.WriteNotes(command.OutOrStdout(), chosen)
	}
	if err := engine.SaveNotes(file, chosen); err != nil {
		return err
	}
	_, err = fmt.Fprintf(command.OutOrStdout(), "Wrote the notes to %s (repositories: %d)\n", file, len(chosen))
	return err
}
