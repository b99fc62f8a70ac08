package installer

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// installForUser takes the named, the ticked or the remembered agents, and remembers the choice.
func (p *plan) installForUser(c choice) {
	r := p.receipt
	offered, taken := p.offered(c)
	r.Installed = true
	defaults := c.over(shape{r.Parts, r.Launch})
	r.Parts, r.Launch = defaults.With, defaults.withoutDefaults()
	if c.all || len(c.named) > 0 {
		r.OnlyChosen = !c.all
	}
	if len(c.named) > 0 {
		p.addForUser(c, c.named)
		return
	}
	for _, t := range slices.Clone(r.Agents) {
		isDeclared := slices.ContainsFunc(p.declared.targets(), func(other target) bool { return other.ID == t.ID })
		switch {
		case t.Declared && !isDeclared && p.declared.exists && (p.declared.Clients != nil || t.Custom != nil):
			p.removeForUser(t)
			taken[t.ID] = false
		case t.Custom != nil && !isDeclared && r.holdsEntry(t.ID):
			p.wantForUser(t, c)
		}
	}
	for _, file := range p.declared.Files {
		p.wantForUser(file.target(), c)
	}
	for _, a := range offered {
		switch ticked, wasAsked := c.ticks[a.ID]; {
		case slices.Contains(p.declared.Clients, a.ID) && p.cannotRunHere(a):
		case ticked, !wasAsked && taken[a.ID]:
			p.wantForUser(target{ID: a.ID}, c)
		case wasAsked && r.find(a.ID) != nil:
			p.removeForUser(target{ID: a.ID})
		case wasAsked:
			r.decline(a.ID)
		case slices.Contains(r.Declined, a.ID):
			p.leftOut = append(p.leftOut, a.ID)
		default:
			p.newlyFound = append(p.newlyFound, a.ID)
		}
	}
}

// cannotRunHere lets one set-up file serve machines that lack some of its agents.
func (p *plan) cannotRunHere(a *agents.Agent) bool {
	_, err := p.items(a, Launch{})
	if err != nil {
		p.note("Skipped: %v.", err)
	}
	return err != nil
}

func (p *plan) addForUser(c choice, named []target) {
	for _, t := range named {
		p.wantForUser(t, c)
	}
}

// wantForUser gives the agent what the command says, else what the user's file says, else what it had.
func (p *plan) wantForUser(t target, c choice) {
	r := p.receipt
	t.Parts, t.Launch = r.Parts, r.Launch
	if known := r.find(t.ID); known != nil {
		t.Parts, t.Launch = known.Parts, known.Launch
	}
	remembered := c.over(shape{t.Parts, t.Launch})
	t.Parts, t.Launch = remembered.With, remembered.withoutDefaults()
	t.Declared = slices.ContainsFunc(p.declared.targets(), func(other target) bool { return other.ID == t.ID })
	standing := p.declared.shapeOf(t.ID).over(remembered)
	wanted := c.over(standing)
	if encodeValue(wanted) != encodeValue(standing) {
		p.note("%s says otherwise, and the next install will follow it.", p.declared.path)
	}
	if !p.want(t, wanted) {
		return
	}
	if known := r.find(t.ID); known != nil {
		*known = t
	} else {
		r.Agents = append(r.Agents, t)
	}
	r.Declined = slices.DeleteFunc(r.Declined, func(id string) bool { return id == t.ID })
}

func (p *plan) removeForUser(t target) {
	r := p.receipt
	if known := r.find(t.ID); known != nil {
		t = *known
	}
	p.unwant(t)
	r.Agents = slices.DeleteFunc(r.Agents, func(other target) bool { return other.ID == t.ID })
	if t.Custom == nil {
		r.decline(t.ID)
	}
}

func (p *plan) removeFromUser(c choice) {
	for _, t := range c.named {
		p.removeForUser(t)
		p.noteProjects(t.ID)
		if slices.Contains(p.declared.Clients, t.ID) {
			p.note("%s still lists %s, so the next install sets it up again.", p.declared.path, t.ID)
		}
	}
	if !c.all {
		return
	}
	for _, t := range slices.Concat(targetsOf(agents.All()), p.declared.targets()) {
		p.removeForUser(t)
	}
	// The receipt also knows of agents that this release has dropped.
	p.release(func(string) bool { return true })
	p.dropUserPath = p.receipt.UserPath != ""
	p.receipt.choices = choices{}
	p.noteProjects("")
}
