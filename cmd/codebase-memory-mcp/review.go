package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
)

func init() { register(newReviewCommand) }

// tooRisky is the exit status of a review that reaches --fail-on. An error gives 1.
const tooRisky exitStatus = 2

func newReviewCommand() *cobra.Command {
	var request engine.ReviewRequest
	command := &cobra.Command{
		Use: "review [REF | A..B | A...B]", Short: "Show what a change can break, and which tests to run", Args: cobra.MaximumNArgs(1),
		Long: "Show what a change can break, and which tests to run.\n\n" +
			"It compares the working tree with the default branch or a ref, or two commits with each other. It runs no test.",
		Example: "  codebase-memory-mcp review\n" +
			"  codebase-memory-mcp review origin/main...HEAD --format markdown --fail-on high\n" +
			"  codebase-memory-mcp review --format files0 | xargs -0 -r python -m pytest",
		RunE: func(command *cobra.Command, refs []string) error {
			if len(refs) > 0 {
				if request.Since != "" {
					return errors.New("give the ref once, with or without --since")
				}
				request.Since = refs[0]
			}
			return review(command, request)
		},
	}
	flags := command.Flags()
	flags.StringVar(&request.Since, "since", "", "the same as the operand")
	flags.StringVar(&request.Format, "format", "text", strings.Join(engine.ReviewFormats(), ", ")+"; the last two list only test files")
	flags.StringVar(&request.FailOn, "fail-on", "", "exit with status 2 at this `risk` or above: low, medium, high or critical")
	flags.StringVar(&request.Project, "project", "", "a project's name or path (default: the working directory's)")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(engine.ReviewFormats(), cobra.ShellCompDirectiveNoFileComp))
	return command
}

func review(command *cobra.Command, request engine.ReviewRequest) error {
	e, err := engine.Open(engine.Options{})
	if err != nil {
		return err
	}
	defer e.Close()
	reply, err := e.Review(command.Context(), request)
	if err != nil {
		return err
	}
	for _, notice := range reply.Notices {
		command.PrintErrln("notice:", notice)
	}
	if _, err := fmt.Fprint(command.OutOrStdout(), reply.Text); err != nil || !reply.Fails {
		return err
	}
	return tooRisky
}
