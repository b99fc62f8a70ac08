package tools

import (
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type indexArgs struct {
	RepoPath       string   `arg:"repo_path,required" help:"The repository's folder."`
	Mode           string   `arg:"mode" enum:"full,moderate,fast,cross-repo-intelligence" help:"All give the full graph: what the lighter modes would leave out is computed only when asked for. cross-repo-intelligence also links the project to target_projects."`
	TargetProjects []string `arg:"target_projects" help:"The indexed projects to link with, or * for all. They replace those given before."`
	Name           string   `arg:"name" help:"A name for the project, in place of its folder's."`
	Persistence    bool     `arg:"persistence" help:"Also write an index under .codebase-memory/ that a team can commit and share." brief:"write a shareable index into the repo"`
}

func init() {
	register(Tool{
		Name: "index_repository", Effect: Adds, Profiles: []Profile{Default}, PipesJSON: true,
		Description: "Index a folder. Needed once at most: it then stays fresh by itself.",
		Details: "In a server, the run goes on if the client stops waiting, and `index_status` shows how far it is. " +
			"The status is `degraded` when no source was found, or most of it could not be read.",
	}, indexRepository)
}

const (
	progressInterval = 100 * time.Millisecond
	// maxSummarised is how many omissions of a kind index_repository names, and maxListed how many index_status does.
	maxSummarised = 5
	maxListed     = 25
)

func indexRepository(c *call, args indexArgs) (*object, error) {
	if args.Mode == linkingMode {
		return linkProjects(c, args)
	}
	if args.TargetProjects != nil {
		c.notice("target_projects applies only with mode=%s", linkingMode)
	}
	start := time.Now()
	view, err := c.index(args, args.Mode)
	if err != nil {
		return nil, err
	}
	g, found := view.Graph, surveyOf(view)
	status, hint := "indexed", found.trouble()
	if hint != "" {
		status = "degraded"
	} else if len(found.skipped)+len(found.partial) > 0 {
		hint = "check_index_coverage says what is missing from the files listed"
	}
	answer := newObject().set("project", view.Project.Name).set("status", status).set("root_path", view.Project.Root).
		set("files", found.indexed).set("nodes", g.NodeCount()).set("edges", g.EdgeCount()).
		set("files_parsed", view.Report.Parsed).set("elapsed_ms", time.Since(start).Milliseconds())
	if c.json {
		// A graph is published whole or not at all, so nothing can be lost between building and storing it.
		answer.set("expected_nodes", g.NodeCount()).set("expected_edges", g.EdgeCount())
	}
	c.addOmissions(answer, "excluded", "dirs", found.ignoredDirs, maxSummarised)
	for _, part := range []struct {
		name string
		list []omission
	}{{"not_indexed_files", found.ignoredFiles}, {"skipped", found.skipped}, {"parse_partial", found.partial}} {
		if c.json {
			answer.set(part.name+"_count", len(part.list))
		}
		c.addOmissions(answer, part.name, "files", part.list, maxSummarised)
	}
	_, missing := os.Stat(filepath.Join(view.Project.Root, discover.ArtifactFolder))
	c.setFlag(answer, "adr_present", c.hasDecisions(view.Project))
	c.setFlag(answer, "artifact_present", missing == nil)
	return answer.setIf("hint", hint), nil
}

func (c *call) index(args indexArgs, mode string) (*workspace.View, error) {
	view, err := c.workspace.Index(c.ctx, workspace.IndexRequest{
		Path: args.RepoPath, Name: args.Name, Mode: mode, Persist: args.Persistence, Progress: throttled(c.progress),
	})
	if err != nil {
		return nil, failure{err, newObject().set("status", "error")}
	}
	c.hold(view)
	return view, nil
}

// throttled passes on each new phase, and otherwise a few reports a second, one at a time.
func throttled(report func(Progress)) func(index.Progress) {
	if report == nil {
		return nil
	}
	var mutex sync.Mutex
	var phase string
	var last time.Time
	return func(p index.Progress) {
		mutex.Lock()
		defer mutex.Unlock()
		if p.Phase != phase || time.Since(last) >= progressInterval {
			phase, last = p.Phase, time.Now()
			report(Progress{Stage: p.Phase, Done: p.Done, Total: p.Total})
		}
	}
}

// survey is how much of a project's folder its graph covers.
type survey struct {
	indexed                   int
	skipped, partial, cut     []omission
	ignoredDirs, ignoredFiles []omission
}

func surveyOf(view *workspace.View) (s survey) {
	for file, state := range view.Graph.Files("") {
		switch o, _ := omissionOf(file, state); {
		case state.Failed():
			s.skipped = append(s.skipped, o)
		case state.Skipped != "":
		case state.Cut():
			s.cut, s.indexed = append(s.cut, o), s.indexed+1
		case state.Partial != "":
			s.partial = append(s.partial, o)
			fallthrough
		default:
			s.indexed++
		}
	}
	for _, o := range exclusions(view, ".") {
		if o.kind == ignoredDir {
			s.ignoredDirs = append(s.ignoredDirs, o)
		} else {
			s.ignoredFiles = append(s.ignoredFiles, o)
		}
	}
	return s
}

// trouble says why the graph is of little use, or "" when it is sound.
func (s survey) trouble() string {
	rules := map[string]int{}
	for _, list := range [][]omission{s.ignoredDirs, s.ignoredFiles} {
		for _, o := range list {
			rules[o.detail]++
		}
	}
	switch {
	case len(s.skipped) > s.indexed:
		return "most source files were skipped, the first because: " + s.skipped[0].detail
	case s.indexed > 0:
		return ""
	case len(rules) > 0:
		return "no source file is left to index; most was excluded by " + byCount(rules)[0]
	}
	return "no source file was found; check the path, or map an extension with extra_extensions"
}

// addOmissions sets a short list of paths that the graph lacks. Text leaves out an empty one.
func (c *call) addOmissions(answer *object, name, member string, list []omission, limit int) {
	shown := page(list, 0, limit)
	if c.json {
		answer.set(name, newObject().set(member, omissionsInJSON(shown)).set("count", len(list)).set("truncated", len(list) > limit))
		return
	}
	rows := newTable("file", "lines", "reason")
	for _, o := range shown {
		rows.add(o.path, abridgedSpans(o.gaps), o.detail)
	}
	if answer.setIf(name, rows); len(list) > limit {
		answer.set(name+"_count", len(list))
		c.notice(`check_index_coverage with scopes=["."] lists all that is left out`)
	}
}

func abridgedSpans(gaps []graph.LineRange) []string {
	const most = 5
	if len(gaps) > most {
		return append(gapSpans(gaps[:most]), "…")
	}
	return gapSpans(gaps)
}

func omissionsInJSON(list []omission) (items []any) {
	for _, o := range list {
		switch o.status {
		case coverageExcluded:
			items = append(items, o.path)
		case coveragePartial:
			items = append(items, newObject().set("path", o.path).set("error_ranges", cellText(gapSpans(o.gaps))).set("reason", o.detail))
		default:
			items = append(items, newObject().set("path", o.path).set("reason", o.detail).set("phase", "extract"))
		}
	}
	return items
}
