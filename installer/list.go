package installer

import (
	"cmp"
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// agentStatus is a row of `agents list`.
type agentStatus struct {
	ID         string          `json:"id"`
	Name       string          `json:"name"`
	Detected   bool            `json:"detected"`
	Configured bool            `json:"configured"`
	Config     string          `json:"config"`
	Parts      []agents.Part   `json:"parts"`
	Scopes     []string        `json:"scopes"`
	Evidence   agents.Evidence `json:"evidence"`
}

// List prints every agent, detected or not.
func (in *Installer) List(asJSON bool) error {
	p, err := in.newPlan("")
	if err != nil {
		return err
	}
	var rows []agentStatus
	for _, a := range agents.All() {
		rows = append(rows, p.status(a))
	}
	for _, t := range p.receipt.Agents {
		if t.Custom != nil {
			rows = append(rows, p.status(p.agent(t)))
		}
	}
	if asJSON {
		return printJSON(in.out, rows)
	}
	table := tabwriter.NewWriter(in.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tNAME\tSTATE\tCONFIG")
	for _, row := range rows {
		state := "-"
		if row.Configured {
			state = "configured"
		} else if row.Detected {
			state = "detected"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", row.ID, row.Name, state, cmp.Or(row.Config, "-"))
	}
	return table.Flush()
}

func (p *plan) status(a *agents.Agent) agentStatus {
	s := agentStatus{ID: a.ID, Name: a.Name, Detected: a.Detected(p.host), Parts: a.Parts(), Evidence: a.Evidence}
	items, _ := p.items(a, Launch{}) // an agent that cannot be set up here is still listed
	if len(s.Parts) > 0 {
		s.Scopes = append(s.Scopes, "user")
	} else {
		s.Parts = a.ProjectParts()
		items, _ = a.ProjectItems(p.host, Launch{}.setup(program, p.engine), p.projectRoot())
	}
	if a.HasProjectScope() {
		s.Scopes = append(s.Scopes, "project")
	}
	if len(items) == 0 {
		return s
	}
	s.Config = items[0].File
	if items[0].Part != agents.MCP {
		s.Configured = p.receipt.find(a.ID) != nil
	} else {
		_, s.Configured, _ = savedEntry(items[0]) // a file that does not parse configures nothing
	}
	return s
}

// savedEntry reads the MCP entry that an agent has under our name.
func savedEntry(item agents.Item) (entry any, found bool, err error) {
	if item.Kind != agents.Server && item.Kind != agents.ListedServer {
		return nil, false, nil
	}
	document, err := readDocument(item.File, item.Format)
	if err != nil {
		return nil, false, err
	}
	root, _ := document.Get(nil)
	_, entry, found = task{claim: claim{Item: item}}.server(root)
	return entry, found, nil
}

// Show prints what would be installed for an agent, for people who write their dotfiles themselves:
// the MCP entry, or the parts in o.With. File names go to standard error, so that the rest can be piped.
func (in *Installer) Show(o Options) error {
	c, err := in.parseChoice(o)
	if err != nil {
		return err
	}
	p, err := in.newPlan(c.project)
	if err != nil {
		return err
	}
	if c.project == "" {
		if err := p.findBinary(); err != nil {
			return err
		}
	}
	if p.binary != nil || len(p.files) > 0 {
		fmt.Fprintf(in.errOut, "Run `install --skip-config` first, to place %s\n", p.command)
		clear(p.files)
	}
	a := p.agent(c.named[0])
	items, err := p.items(a, c.Launch.over(p.declared.shapeOf(a.ID).Launch))
	if len(items) == 0 {
		return err
	}
	if c.With == nil {
		c.With = []agents.Part{items[0].Part}
	}
	var available []agents.Part
	for _, item := range items {
		available = append(available, item.Part)
		if !item.Stray && slices.Contains(c.With, item.Part) {
			p.claim(claim{Item: item, owner: a.ID})
		}
	}
	if len(p.files) == 0 {
		return fmt.Errorf("%s takes only these parts: %s", a.Name, joinParts(slices.Compact(available)))
	}
	return p.printSnippets()
}

func (p *plan) printSnippets() error {
	shown := ""
	for _, j := range p.jobs() {
		j.settleTasks()
		if err := j.settle(); err != nil {
			return err
		}
		fmt.Fprintf(p.errOut, "# %s\n", j.name)
		// The profiles of an editor all take the same text.
		if snippet := string(j.after.data); snippet != shown {
			fmt.Fprint(p.out, snippet)
			shown = snippet
		}
	}
	return nil
}
