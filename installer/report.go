package installer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

type action string

const (
	unchanged action = "unchanged"
	create    action = "create"
	modify    action = "update"
	erase     action = "delete"
	fail      action = "fail"
)

func (j *fileJob) action() action {
	switch {
	case j.err != nil:
		return fail
	case !j.changes():
		return unchanged
	case !j.before.exists:
		return create
	case !j.after.exists:
		return erase
	default:
		return modify
	}
}

// owners names the agents that want the file, else those that had it, else one that might have.
func (j *fileJob) owners() (ids []string) {
	for _, c := range j.claims {
		if !c.unwanted {
			ids = append(ids, c.owner)
		}
	}
	if ids == nil && j.previous != nil {
		for _, c := range formerClaims(j.previous.Items) {
			ids = append(ids, c.owner)
		}
	}
	if ids == nil && len(j.claims) > 0 {
		ids = append(ids, j.claims[0].owner)
	}
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func (j *fileJob) isWorthReporting() bool {
	return j.action() != unchanged || len(j.kept) > 0 || slices.ContainsFunc(j.claims, func(c claim) bool { return !c.unwanted })
}

func (p *plan) report(o Options) error {
	jobs := p.jobs()
	if p.lock != nil {
		jobs = append(jobs, p.lock)
	}
	jobs = slices.DeleteFunc(jobs, func(j *fileJob) bool { return !j.isWorthReporting() })
	if o.Plan || o.JSON {
		if err := printJSON(p.out, p.describe(jobs, o)); err != nil {
			return err
		}
	} else {
		p.printSummary(jobs, o)
	}
	failures := p.failures
	for _, j := range jobs {
		if j.err != nil {
			failures = append(failures, fmt.Errorf("%s: %w; the file was left as it is", j.name, j.err))
		}
	}
	for _, failure := range failures {
		fmt.Fprintln(p.errOut, "error:", failure)
	}
	if len(failures) == 0 && (!o.Check || !p.changesAny(jobs)) {
		return nil
	}
	if len(failures) > len(p.failures) {
		fmt.Fprintf(p.errOut, "Mend that and run this again, or edit the file yourself: `%s agents show ID` prints the entry.\n", program)
	}
	return ErrIncomplete
}

func (p *plan) changesAny(jobs []*fileJob) bool {
	return p.binary != nil || slices.ContainsFunc(jobs, (*fileJob).changes)
}

// printable keeps text from a file from steering the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}

func (p *plan) printSummary(jobs []*fileJob, o Options) {
	verb := func(a action) string {
		if o.previews() {
			return "would " + string(a)
		}
		return string(a) + "d"
	}
	if p.binary != nil {
		fmt.Fprintf(p.out, "Binary\n  %s %s\n", verb("place"), p.binary.to)
	}
	if p.userPath != "" || p.dropUserPath {
		fmt.Fprintf(p.out, "%s\n  %s the user's PATH\n", pathOwner, verb(modify))
	}
	// A person who has just ticked agents gets a line for each, and not one for each file.
	isBrief := o.asks(p.Installer) && p.adds
	if isBrief {
		p.printAgents(jobs)
	}
	groups := map[string][]*fileJob{}
	for _, j := range jobs {
		owners := strings.Join(j.owners(), ", ")
		groups[owners] = append(groups[owners], j)
	}
	for _, owners := range slices.Sorted(maps.Keys(groups)) {
		p.printGroup(owners, groups[owners], verb, isBrief)
	}
	if o.DryRun || o.Check {
		for _, j := range jobs {
			if j.changes() {
				fmt.Fprint(p.out, "\n", j.diff())
			}
		}
	}
	for _, line := range p.closingLines(jobs, o) {
		fmt.Fprintln(p.out, line)
	}
}

func (p *plan) printAgents(jobs []*fileJob) {
	for _, a := range p.wanted {
		parts := slices.DeleteFunc(agents.AllParts(), func(part agents.Part) bool {
			return !slices.ContainsFunc(jobs, func(j *fileJob) bool { return j.changes() && j.holds(a, part) })
		})
		if len(parts) > 0 {
			fmt.Fprintf(p.out, "Set up %s: %s\n", a.Name, strings.ReplaceAll(joinParts(parts), ",", ", "))
		}
	}
}

func (p *plan) printGroup(owners string, jobs []*fileJob, verb func(action) string, isBrief bool) {
	var lines []string
	for _, j := range jobs {
		if j.err != nil {
			lines = append(lines, "failed  "+j.name)
			continue
		}
		if j.changes() && (!isBrief || j.action() == erase || owners == pathOwner) {
			lines = append(lines, verb(j.action())+" "+j.name)
		}
		for _, reason := range j.kept {
			lines = append(lines, "kept    "+j.name+": "+reason)
		}
	}
	if len(lines) > 0 {
		fmt.Fprintf(p.out, "%s\n  %s\n", owners, strings.Join(lines, "\n  "))
	}
}

func (j *fileJob) diff() string {
	label := func(s fileState) string {
		if s.exists {
			return j.name
		}
		return "/dev/null"
	}
	return udiff.Unified(label(j.before), label(j.after), string(j.before.data), string(j.after.data))
}

// remarks is what the user should know of the run besides its files.
func (p *plan) remarks(jobs []*fileJob) []string {
	lines := slices.Concat(p.notes, p.warnings(jobs))
	if len(p.leftOut) > 0 {
		lines = append(lines, fmt.Sprintf("Left out, as you chose before: %s. `%s agents add ID` sets one up.", strings.Join(p.leftOut, ", "), program))
	}
	if len(p.newlyFound) > 0 {
		lines = append(lines, fmt.Sprintf("Found, but not set up: %s. `%s agents add ID` sets one up, and `agents add --all` all.", strings.Join(p.newlyFound, ", "), program))
	}
	if p.adds && len(p.wanted)+len(p.failures)+len(p.leftOut)+len(p.newlyFound) == 0 {
		lines = append(lines, fmt.Sprintf("No agent was set up. `%s agents list` shows those it knows, and `agents add ID` sets one up.", program))
	}
	return lines
}

func (p *plan) scopeFlag() string {
	if p.project == "" {
		return ""
	}
	return " --scope project"
}

func (p *plan) closingLines(jobs []*fileJob, o Options) []string {
	lines := p.remarks(jobs)
	hasFailed := len(p.failures) > 0 || slices.ContainsFunc(jobs, func(j *fileJob) bool { return j.err != nil })
	switch {
	case o.Check && p.changesAny(jobs):
		return append(lines, fmt.Sprintf("Out of step; nothing was changed. `%s install%s` mends that, once any item of ours that you edited is deleted.", program, p.scopeFlag()))
	case o.Check && !hasFailed:
		return append(lines, "Everything is in step.")
	case o.previews():
		return append(lines, "Nothing was changed.")
	case !p.changesAny(jobs) && !hasFailed:
		return append(lines, "Nothing needed changing.")
	default:
		return append(lines, p.nextSteps(jobs)...)
	}
}

func (p *plan) nextSteps(jobs []*fileJob) (lines []string) {
	changed, failed := map[string]bool{}, map[string]bool{}
	for _, j := range jobs {
		for _, id := range j.owners() {
			changed[id], failed[id] = changed[id] || j.changes(), failed[id] || j.err != nil
		}
	}
	restart := false
	for _, a := range p.wanted {
		isReady := changed[a.ID] && !failed[a.ID]
		if isReady {
			restart, lines = true, append(lines, agentNotes(a, jobs)...)
		}
	}
	if slices.ContainsFunc(jobs, (*fileJob).changes) && exists(p.backupRoot()) {
		lines = append(lines, "Backups are in "+p.backupRoot())
	}
	if changed[pathOwner] || p.userPath != "" {
		lines = append(lines, "The change to PATH holds in new terminals.")
	}
	if p.project != "" && slices.ContainsFunc(jobs, (*fileJob).changes) {
		lines = append(lines, "Commit these changes, so that every clone has them.")
	}
	if restart && p.adds {
		lines = append(lines,
			fmt.Sprintf("To check: `%[1]s doctor`. To undo: `%[1]s agents remove --all%[2]s`.", program, p.scopeFlag()),
			`Restart your agent in a repository, and ask: "Using the code graph, how is this project laid out, and who uses its main types?"`)
	}
	return lines
}

// agentNotes gives the agent's notes on the parts that this run wrote.
func agentNotes(a *agents.Agent, jobs []*fileJob) (lines []string) {
	for _, part := range agents.AllParts() {
		wrote := func(j *fileJob) bool { return j.changes() && j.holds(a, part) }
		if note := a.Notes[part]; note != "" && slices.ContainsFunc(jobs, wrote) {
			lines = append(lines, a.Name+" "+note+".")
		}
	}
	return lines
}

func (j *fileJob) holds(a *agents.Agent, part agents.Part) bool {
	return slices.ContainsFunc(j.claims, func(c claim) bool { return c.Part == part && !c.unwanted && c.owner == a.ID })
}

// warnings names what will keep an agent from using its entry, whether or not this run wrote it.
func (p *plan) warnings(jobs []*fileJob) (lines []string) {
	for _, a := range p.wanted {
		if warning := unreadableConfig(a, jobs); warning != "" {
			lines = append(lines, warning)
		}
		hasEntry := slices.ContainsFunc(jobs, func(j *fileJob) bool { return j.holds(a, agents.MCP) })
		if obstacle := a.Obstacle(p.host); hasEntry && obstacle != "" {
			lines = append(lines, fmt.Sprintf("%s will not load %s while %s.", a.Name, program, obstacle))
		}
	}
	return lines
}

// unreadableConfig warns of a config that we could edit but that its agent will refuse.
func unreadableConfig(a *agents.Agent, jobs []*fileJob) string {
	for _, j := range jobs {
		if !j.holds(a, agents.MCP) {
			continue
		}
		if extra := rejected(a, j.after); extra != "" {
			return fmt.Sprintf("%s cannot read a config with %s: save %s as plain JSON.", a.Name, extra, j.name)
		}
	}
	return ""
}
