package agents

import "fmt"

// repository says where an agent looks in a repository for the parts other than the MCP entry.
// Subagents and hooks there have the form that they have at user scope.
type repository struct {
	instructions             instructions
	skills, subagents, hooks location
}

const (
	agentsFile    location = "AGENTS.md"
	projectSkills location = ".agents/skills"
)

// HasProjectScope reports whether the agent reads a file in the repository.
func (a *Agent) HasProjectScope() bool { return len(a.ProjectParts()) > 0 }

// ProjectParts lists what can be installed for the agent in a repository.
func (a *Agent) ProjectParts() []Part { return a.inRepository().Parts() }

// ProjectItems lists what belongs in the repository at dir. The items depend on the repository alone,
// and not on the host's system, home or environment.
func (a *Agent) ProjectItems(h Host, s Setup, dir string) ([]Item, error) {
	if !a.HasProjectScope() {
		return nil, fmt.Errorf("%s reads no project file; leave out --scope project", a.Name)
	}
	h.OS, h.WorkDir, h.Getenv = "linux", dir, func(string) string { return "" }
	l := locator{Host: h, agent: a.inRepository(), scope: ProjectScope}
	items, err := l.items(l.find(l.agent.config), s)
	if a.projectSeed != "" && err == nil {
		items[0].Seed = a.projectSeed
	}
	return items, err
}

// inRepository is the agent with a repository's locations in place of the user's.
func (a *Agent) inRepository() *Agent {
	there := &Agent{
		ID: a.ID, Name: a.Name, variables: a.variables, merged: a.merged,
		config: a.project, dialect: a.dialect, remote: a.remote,
		instructions: a.repo.instructions, skills: a.repo.skills, subagents: a.subagents, hooks: a.hooks,
	}
	if a.projectDialect.name != "" {
		there.dialect = a.projectDialect
	}
	there.subagents.dir, there.subagents.promptDir = a.repo.subagents, ""
	there.hooks.file = a.repo.hooks
	return there
}

// isTeams reports a file that the repository had without us.
func (l locator) isTeams(path string) bool { return exists(path) && !l.madeByUs(path) }

// hiddenRules is a line for an AGENTS.md that we create. Several agents read CLAUDE.md only while
// there is no AGENTS.md, and must not lose its rules to our block.
func (l locator) hiddenRules(file string) string {
	hides := l.scope == ProjectScope && file == l.Abs(string(agentsFile)) && !l.isTeams(file)
	if hides && l.isTeams(l.Abs("CLAUDE.md")) {
		return "\nThe rules of this repository are in CLAUDE.md; read it first.\n"
	}
	return ""
}
