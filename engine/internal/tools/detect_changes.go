package tools

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/links"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type changesArgs struct {
	Project    string `arg:"project"`
	BaseBranch string `arg:"base_branch" help:"The branch to compare with, from where HEAD left it. The default branch is found by itself."`
	Since      string `arg:"since" help:"A tag or commit to compare with instead. HEAD gives only uncommitted work. A..B and A...B compare two commits, as git diff does." brief:"git ref, A..B or A...B"`
	Scope      string `arg:"scope" enum:"impact,files,symbols=impact" default:"impact" help:"files lists only the changed files."`
	Direction  string `arg:"direction" enum:"inbound,outbound,both" default:"inbound" help:"inbound follows what depends on the change, outbound what it depends on."`
	Depth      int    `arg:"depth" default:"2" min:"1" max:"15" help:"How many hops to follow."`
	Limit      int    `arg:"limit" default:"200" min:"1" max:"5000" help:"The most rows of each list. Routes and test files get a tenth of it, and at least 20."`
}

func init() {
	register(Tool{
		Name: "detect_changes", Profiles: []Profile{Default, Analysis},
		Description: "What this branch and uncommitted work change: symbols, dependents, risk, routes, tests to run.",
		Details:     "docs/reference/analysis.md explains the kinds of change and the risk grades.",
	}, detectChanges)
}

const (
	leastOuterRows = 20
	casesPerFile   = 4
)

// changeAnswer is one call of detect_changes.
type changeAnswer struct {
	*object
	*call
	changesArgs
	g *snapshot.Graph
	// cut names the lists that the limit shortened.
	cut []string
}

func detectChanges(c *call, args changesArgs) (*object, error) {
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	diff, err := impact.Compare(c.ctx, view.Project.Root, cmp.Or(args.Since, args.BaseBranch))
	if errors.Is(err, git.ErrNoRepository) {
		return nil, fmt.Errorf("%w, so there is nothing to compare it with; trace_path with direction=inbound shows what depends on a symbol", err)
	} else if err != nil {
		return nil, err
	}
	if diff.NoDefaultBranch {
		c.notice("no default branch was found, so only uncommitted work is compared; base_branch names one")
	}
	a := &changeAnswer{object: newObject(), call: c, changesArgs: args, g: view.Graph}
	a.set("base", diff.Base).set("merge_base", diff.MergeBase).setIf("head", diff.Head).set("direction", args.Direction)
	a.addFiles(diff.Files)
	if args.Scope == "impact" && (diff.Files != nil || c.json) {
		if err := a.addImpact(view, diff); err != nil {
			return nil, err
		}
	}
	a.set("truncated", a.cut != nil)
	switch {
	case a.cut != nil:
		a.set("hint", fmt.Sprintf("raise limit for the rest of %s", abridged(a.cut, len(a.cut))))
	case diff.Files == nil:
		a.set("hint", "nothing differs from the base; since=HEAD~1 takes in the last commit")
	}
	return a.object, nil
}

// shown returns as much of a list as a limit allows.
func shown[T any](a *changeAnswer, name string, items []T, limit int) []T {
	if len(items) > limit {
		a.cut = append(a.cut, fmt.Sprintf("%s (%d)", name, len(items)))
	}
	return page(items, 0, limit)
}

func (a *changeAnswer) addFiles(files []impact.File) {
	var paths, deleted []string
	renamed := newTable("from", "to")
	for _, file := range shown(a, "changed_files", files, a.Limit) {
		switch paths = append(paths, file.Path); file.Kind {
		case impact.Deleted:
			deleted = append(deleted, file.Path)
		case impact.Renamed:
			renamed.add(file.OldPath, file.Path)
		}
	}
	a.set("changed_files", paths).setIf("deleted_files", deleted).setIf("renamed_files", renamed)
}

func (a *changeAnswer) addImpact(view *workspace.View, diff *impact.Diff) error {
	g, err := a.layered(view, query.ServiceCalls)
	if err != nil {
		return err
	}
	group, err := a.linkedGroup(view)
	if err != nil {
		return err
	}
	report, err := impact.Review{
		View: view, Graph: g, Read: sourceOf(view), Linked: group.Projects[1:],
		Inbound: a.Direction != "outbound", Outbound: a.Direction != "inbound", Depth: a.Depth,
	}.Assess(a.ctx, diff)
	if err != nil {
		return err
	}
	if report.NotCompared != nil {
		a.notice("the symbols of %s were not compared, so the impact may be larger: %s", counted(len(report.NotCompared), "file"), abridged(report.NotCompared, 5))
	}
	a.g = report.Graph
	a.set("risk", report.Risk.String()).set("risk_reasons", report.Reasons)
	a.addSymbols(report.Symbols)
	a.addStranded(report.Stranded)
	a.addImpacted(report.Impacted)
	a.addRoutesAndTests(report)
	return nil
}

func (a *changeAnswer) addStranded(requests []links.Request) {
	rows := newTable("method", "path", "caller", "file", "line")
	for _, r := range shown(a, "still_requested", requests, a.Limit) {
		rows.add(r.Method, r.Path, r.Caller, r.File, r.Line)
	}
	a.setIf("still_requested", rows)
}

func (a *changeAnswer) addSymbols(symbols []impact.Symbol) {
	rows, leftovers := newTable("qn", "label", "file", "lines", "change", "risk", "dependents", "was"), newTable("name", "file", "line")
	for _, s := range shown(a, "changed_symbols", symbols, a.Limit) {
		rows.add(s.QualifiedName, s.Label.String(), s.File, span(s.StartLine, s.EndLine), string(s.Kind), s.Risk.String(), s.Dependents, s.Was)
		for _, site := range s.Leftovers {
			leftovers.add(s.OldName(), a.g.File(site.From), site.Line)
		}
		if state, _ := a.g.FileState(s.File); s.InGraph && tierLimit(state) != "" && s.Label.IsCallable() {
			a.notice("%s", tierLimit(state))
		}
	}
	leftovers.rows = shown(a, "still_named", leftovers.rows, a.Limit)
	a.set("seed_symbols", len(symbols)).set("changed_symbols", rows).setIf("still_named", leftovers)
}

func (a *changeAnswer) addImpacted(impacted []impact.Affected) {
	// Text prints a file and the line after it as one; JSON keeps the first four columns where scripts expect them.
	rows := newTable("qn", "label", "file", a.named("line", "hop"), a.named("hop", "line"), "via")
	for _, x := range shown(a, "impacted", impacted, a.Limit) {
		first, second := a.g.StartLine(x.Node), x.Hop
		if a.json {
			first, second = second, first
		}
		rows.add(a.g.QualifiedName(x.Node), a.g.Label(x.Node).String(), a.g.File(x.Node), first, second, x.Via)
	}
	counts, modules := map[string]int{}, newTable("module", "count")
	for _, x := range impacted {
		counts[path.Dir(a.g.File(x.Node))]++
		a.noticeOtherProject(a.g, x.Node)
	}
	busiestFirst := func(x, y string) int { return cmp.Or(counts[y]-counts[x], cmp.Compare(x, y)) }
	for _, folder := range shown(a, "impacted_modules", slices.SortedFunc(maps.Keys(counts), busiestFirst), a.outerLimit()) {
		modules.add(folder, counts[folder])
	}
	a.set("impacted_total", len(impacted)).set("impacted_shown", len(rows.rows)).set("impacted", rows).set("impacted_modules", modules)
}

func (a *changeAnswer) outerLimit() int { return max(a.Limit/10, leastOuterRows) }

func (a *changeAnswer) addRoutesAndTests(report *impact.Report) {
	routes, tests := newTable("method", "path", "handler", "file", "line", "hop"), newTable("file", "hop", "count", "tests")
	for _, r := range shown(a, "routes", report.Routes, a.outerLimit()) {
		routes.add(append(routeCells(a.g, r.Route, r.Handler), r.Hop)...)
	}
	for _, file := range shown(a, "tests", report.Tests, a.outerLimit()) {
		names := []string{}
		for _, id := range page(file.Cases, 0, casesPerFile) {
			names = append(names, query.ShortName(a.g, id))
		}
		var hop any
		if file.Hop != impact.NotReached {
			hop = file.Hop
		}
		tests.add(file.Path, hop, len(file.Cases), names)
	}
	a.set("routes", routes).set("tests", tests)
}
