package installer

import (
	"path/filepath"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// subagentFolder is where an agent reads its subagents, with links resolved, and what it would get there.
type subagentFolder struct {
	agent     *agents.Agent
	dir       string
	extension string
	sample    string
}

func (p *plan) subagentFolderOf(a *agents.Agent) (subagentFolder, bool) {
	items, _ := p.items(a, Launch{}) // an agent that cannot be set up here has no folder
	i := slices.IndexFunc(items, func(item agents.Item) bool { return item.Part == agents.Subagents })
	if i < 0 {
		return subagentFolder{}, false
	}
	return subagentFolder{a, realPath(filepath.Dir(items[i].File)), filepath.Ext(items[i].File), items[i].Value}, true
}

// subagentRival finds another agent that reads a's folder of subagents, through a link, in a format of
// its own. A file for one would break the other, or lose the limits on its tools.
func (p *plan) subagentRival(a *agents.Agent) (rival subagentFolder, found bool) {
	if p.subagentFolders == nil {
		p.subagentFolders = map[string]subagentFolder{}
		for _, other := range agents.All() {
			if folder, ok := p.subagentFolderOf(other); ok {
				p.subagentFolders[other.ID] = folder
			}
		}
	}
	own, ok := p.subagentFolders[a.ID]
	for _, id := range sortedNames(p.subagentFolders) {
		other := p.subagentFolders[id]
		if ok && other.dir == own.dir && other.extension == own.extension && other.sample != own.sample {
			return other, true
		}
	}
	return rival, false
}
