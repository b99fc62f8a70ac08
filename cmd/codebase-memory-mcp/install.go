package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer"
)

func init() { register(newInstallCommand) }

// listClients is the value of a bare --clients.
const listClients = "list"

func newInstallCommand() *cobra.Command {
	var o installer.Options
	command := &cobra.Command{
		Use:   "install",
		Short: "Place the binary and set up the coding agents on this machine",
		Long: "Place the binary, put it on PATH, and set up the coding agents on this machine.\n" +
			"Only our own entries are written, and `agents remove --all` takes them out again.\n" +
			"Choices are remembered, so running it again refreshes what is set up, and adds no agent.\n" +
			"With --scope project it writes a set-up into the repository, for a team to commit.",
		// A flag that may stand bare leaves the value of `--clients a,b` among the arguments.
		Args: func(command *cobra.Command, args []string) error {
			if len(args) > 0 && slices.Contains(o.Agents, listClients) {
				o.Agents = append(slices.DeleteFunc(o.Agents, func(id string) bool { return id == listClients }), splitCommas(args)...)
				return nil
			}
			return cobra.NoArgs(command, args)
		},
		RunE: withInstaller(func(in *installer.Installer, command *cobra.Command, _ []string) error {
			switch {
			case slices.Equal(o.Agents, []string{listClients}):
				return in.List(false)
			case slices.Equal(o.Agents, []string{"all"}):
				o.Agents, o.All = nil, true
			case len(o.Agents) == 0 && command.Flags().Changed("clients"):
				return errors.New("--clients names no agent; --skip-config sets up none")
			}
			return in.Install(command.Context(), o)
		}),
	}
	addChangeFlags(command, &o)
	addShapeFlags(command, &o)
	flags := command.Flags()
	flags.StringSliceVar(&o.Agents, "clients", nil, "set up only these `agents`, or all that are detected (all); alone, list them")
	flags.Lookup("clients").NoOptDefVal = listClients
	flags.StringVar(&o.Dir, "dir", "", "the `folder` for the binary (default ~/.local/bin)")
	flags.BoolVar(&o.SkipConfig, "skip-config", false, "leave the agents alone")
	flags.BoolVar(&o.SkipBinary, "skip-binary", false, "leave the binary and PATH alone")
	flags.BoolFunc("no-modify-path", "leave shell files and PATH alone, from now on", func(value string) error {
		leaves, err := strconv.ParseBool(value)
		o.LeavesPath = &leaves
		return err
	})
	flags.BoolVar(&o.Check, "check", false, "change nothing, and exit 1 with a diff if any file is out of step")
	flags.BoolVar(&o.Refresh, "refresh", false, "set up no further agent, even on a first run")
	flags.BoolVar(&o.Force, "force", false, "place the binary even over an identical one, or over a link")
	flags.BoolVar(&o.ForceBinary, "force-binary", false, "place the binary even if a package manager owns this one")
	flags.BoolVar(&o.ResetIndexes, "reset-indexes", false, "also delete every index")
	return command
}

func addChangeFlags(command *cobra.Command, o *installer.Options) {
	flags := command.Flags()
	flags.BoolVarP(&o.Yes, "yes", "y", false, "ask no questions")
	flags.BoolVarP(&o.No, "no", "n", false, "list the changes and make none")
	flags.BoolVar(&o.DryRun, "dry-run", false, "show a diff of every file and change nothing")
	flags.BoolVar(&o.Plan, "plan", false, "print the plan as JSON and change nothing")
	flags.BoolVar(&o.JSON, "json", false, "print what was done as JSON, and ask no questions")
	addScopeFlag(command, o)
}

func addScopeFlag(command *cobra.Command, o *installer.Options) {
	command.Flags().StringVar(&o.Scope, "scope", "", "user (the default), or project for the current repository's files")
}

// addShapeFlags adds the flags that say what an agent gets. An empty value goes back to the default.
func addShapeFlags(command *cobra.Command, o *installer.Options) {
	flags := command.Flags()
	flags.StringSliceVar(&o.With, "with", nil, "only these `parts`: mcp, instructions, skills, subagents, hooks")
	optional := func(field **string, name, usage string) {
		flags.Func(name, usage, func(value string) error {
			*field = &value
			return nil
		})
	}
	optional(&o.Command, "command", "the `program` that the entry starts")
	optional(&o.Via, "via", "start a pinned release through this `launcher`: npx or uvx, or npx@1.2.3")
	optional(&o.URL, "url", "connect to the server at this `URL`, with the token in $"+agents.TokenVariable)
	optional(&o.ToolProfile, "tool-profile", "offer fewer tools, by `profile`: analysis, scout or context")
	flags.Func("arg", "an `argument` for the entry; repeat it for more", func(arg string) error {
		if o.Args == nil {
			o.Args = []string{}
		}
		if arg != "" {
			o.Args = append(o.Args, arg)
		}
		return nil
	})
	flags.Func("env", "a variable for the entry, as `NAME=VALUE`; repeat it for more", func(pair string) error {
		if o.Env == nil {
			o.Env = map[string]string{}
		}
		name, value, hasValue := strings.Cut(pair, "=")
		if hasValue {
			o.Env[name] = value
		} else if pair != "" {
			return errors.New("write it as NAME=VALUE")
		}
		return nil
	})
}

func splitCommas(args []string) []string {
	return strings.FieldsFunc(strings.Join(args, ","), func(r rune) bool { return r == ',' })
}

// withInstaller hands the installer what it needs of the engine.
func withInstaller(run func(*installer.Installer, *cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		dataDir, err := engine.DataDir()
		if err != nil {
			return err
		}
		cacheDir, err := engine.CacheDir()
		if err != nil {
			return err
		}
		in, err := installer.New(installer.Engine{
			Version: programVersion(), DataDir: dataDir, CacheDir: cacheDir, Tools: engine.ToolNames, ResetIndexes: engine.ResetIndexes,
		})
		if err != nil {
			return err
		}
		if err := run(in, command, args); !errors.Is(err, installer.ErrIncomplete) {
			return err
		}
		return exitStatus(1)
	}
}
