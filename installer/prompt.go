package installer

import (
	"context"
	"errors"
	"slices"

	"charm.land/huh/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

var errCancelled = errors.New("cancelled; nothing was changed")

// prompter asks the person at the terminal. Either question may end with errCancelled.
type prompter interface {
	// checklist returns the IDs that are ticked in the end.
	checklist(ctx context.Context, offered []*agents.Agent, ticked []string) ([]string, error)
	confirm(ctx context.Context, question string) error
}

// askWhichAgents shows the checklist, and returns a tick or none for each agent on it.
func (in *Installer) askWhichAgents(ctx context.Context, c choice) (map[string]bool, error) {
	p, err := in.newPlan(c.project)
	if err != nil {
		return nil, err
	}
	offered, ticks := p.offered(c)
	if len(offered) == 0 || p.declared.Clients != nil {
		return nil, nil
	}
	// Here the person decides, so an agent that is new since the last run is ticked unless they left it out.
	isFirstChoice := len(p.receipt.Agents) == 0
	var ticked []string
	for _, a := range offered {
		if ticks[a.ID] || (isFirstChoice && !slices.Contains(p.receipt.Declined, a.ID)) {
			ticked = append(ticked, a.ID)
		}
	}
	ticked, err = in.prompter.checklist(ctx, offered, ticked)
	for _, a := range offered {
		ticks[a.ID] = slices.Contains(ticked, a.ID)
	}
	return ticks, err
}

type terminal struct{}

func (t terminal) checklist(ctx context.Context, offered []*agents.Agent, ticked []string) ([]string, error) {
	const mostRows, titleRows = 14, 2
	options := make([]huh.Option[string], len(offered))
	for i, a := range offered {
		options[i] = huh.NewOption(a.Name, a.ID)
	}
	list := huh.NewMultiSelect[string]().
		Title("Which agents should get the code graph?").
		Description("Arrow keys move, space ticks, enter goes on.").
		Options(options...).Value(&ticked).Height(min(len(offered), mostRows) + titleRows)
	err := t.run(ctx, list)
	return ticked, err
}

func (t terminal) confirm(ctx context.Context, question string) error {
	agrees := false
	err := t.run(ctx, huh.NewConfirm().Title(question).Value(&agrees))
	if err == nil && !agrees {
		return errCancelled
	}
	return err
}

func (terminal) run(ctx context.Context, field huh.Field) error {
	keys := huh.NewDefaultKeyMap()
	keys.Quit.SetKeys("ctrl+c", "ctrl+d", "esc")
	err := huh.NewForm(huh.NewGroup(field)).WithKeyMap(keys).WithTheme(huh.ThemeFunc(huh.ThemeBase)).RunWithContext(ctx)
	if errors.Is(err, huh.ErrUserAborted) || ctx.Err() != nil {
		return errCancelled
	}
	return err
}
