package tools

import (
	"errors"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type coverageArgs struct {
	Project     string   `arg:"project"`
	Paths       []string `arg:"paths" max:"128" help:"Files, relative to the root. Give these, scopes, or both." brief:"files"`
	Scopes      []string `arg:"scopes" max:"32" help:"Folders, relative to the root; . is all of it." brief:"folders; . is all"`
	ScopeLimit  int      `arg:"scope_limit" default:"200" min:"1" max:"1000" help:"The most entries for each scope."`
	ScopeOffset int      `arg:"scope_offset" help:"Entries of each scope to skip."`
}

func init() {
	register(Tool{
		Name: "check_index_coverage", Profiles: []Profile{Default, Analysis, Scout}, PipesJSON: true,
		Description: "Whether files or folders were fully indexed. Check before claiming that something does not exist.",
	}, checkIndexCoverage)
}

const (
	lastLine   = math.MaxInt
	ignoredDir = "not_indexed_dir"
)

// The values of a path's or scope's status.
const (
	coverageClean       = "no_recorded_issue"
	coveragePartial     = "partial"
	coverageSkipped     = "skipped"
	coverageExcluded    = "excluded"
	coverageUnavailable = "coverage_unavailable"
	coverageInvalid     = "invalid_path"
	coverageOutside     = "outside_project"
	coverageGaps        = "known_gaps"
)

var recommendedActions = map[string]string{
	coverageClean:    "use_graph_with_best_effort_caveat",
	coveragePartial:  "read_ranges_and_verify_scope",
	coverageExcluded: "read_source_or_change_ignore_rules",
}

// omission is a file or folder of which the graph lacks some or all.
type omission struct {
	path, status, kind, detail string
	gaps                       []graph.LineRange
}

func checkIndexCoverage(c *call, args coverageArgs) (*object, error) {
	if args.Paths == nil && args.Scopes == nil {
		return nil, errors.New(`paths or scopes is required; scopes=["."] checks the whole project`)
	}
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	indexedAt := view.Manifest.IndexedAt.UTC().Format(time.RFC3339)
	answer := newObject().set("project", view.Project.Name)
	if c.json {
		answer.set("signal", "best_effort").set("indexed_at", indexedAt).set("metadata",
			newObject().set("generation", view.Manifest.Generation).set("index_mode", view.Manifest.Mode).set("recorded_at", indexedAt))
	}
	var paths, scopes []*object
	for _, requested := range args.Paths {
		paths = append(paths, pathCoverage(c, view, requested))
	}
	for _, requested := range args.Scopes {
		scopes = append(scopes, scopeCoverage(c, view, requested, args))
	}
	return answer.setIf("paths", paths).setIf("scopes", scopes).
		set("caveat", "no recorded issue means that the file was parsed, not that every dynamic call was resolved"), nil
}

// relativePath writes a path that a user gave as the graph does, if it is inside the root.
func relativePath(root, given string) string {
	if filepath.IsAbs(given) {
		if resolved, err := filepath.EvalSymlinks(filepath.Dir(given)); err == nil && given != root {
			given = filepath.Join(resolved, filepath.Base(given))
		}
		if inside, err := filepath.Rel(root, given); err == nil && filepath.IsLocal(inside) {
			given = inside
		}
	}
	return strings.TrimPrefix(strings.ReplaceAll(given, `\`, "/"), "./")
}

// locate returns a path's clean form and what is on disk there, or else the status of a path that cannot be the project's.
func locate(view *workspace.View, requested string) (clean string, info os.FileInfo, refusal string) {
	switch clean = path.Clean(relativePath(view.Project.Root, requested)); {
	case strings.ContainsRune(clean, 0):
		return clean, nil, coverageInvalid
	case !filepath.IsLocal(filepath.FromSlash(clean)):
		return clean, nil, coverageOutside
	}
	info, _ = os.Lstat(filepath.Join(view.Project.Root, filepath.FromSlash(clean)))
	return clean, info, ""
}

func omissionOf(file string, state graph.FileState) (omission, bool) {
	switch {
	case state.Failed():
		return omission{file, coverageSkipped, "skipped", state.Skipped, nil}, true
	case state.Skipped != "":
		return omission{file, coverageSkipped, "not_source", state.Skipped, nil}, true
	case state.Cut():
		return omission{file, coveragePartial, "past_limit", state.Partial, state.Gaps}, true
	case state.Partial != "":
		return omission{file, coveragePartial, "parse_partial", state.Partial, state.Gaps}, true
	}
	return omission{}, false
}

// exclusions returns what the ignore rules leave out at, above or below a path.
func exclusions(view *workspace.View, at string) (found []omission) {
	for _, excluded := range view.Manifest.Excluded {
		if discover.Within(at, excluded.Path) || discover.Within(excluded.Path, at) {
			kind := "not_indexed_file"
			if excluded.IsDir {
				kind = ignoredDir
			}
			found = append(found, omission{excluded.Path, coverageExcluded, kind, excluded.Rule, nil})
		}
	}
	return found
}

func pathCoverage(c *call, view *workspace.View, requested string) *object {
	file, info, status := locate(view, requested)
	state, tracked := view.Graph.FileState(file)
	freshness := "metadata_match"
	var found []omission
	switch {
	case status == coverageOutside:
		freshness = coverageOutside
	case status != "":
		freshness = "unavailable"
	case info != nil && info.IsDir():
		status, freshness = coverageInvalid, "unavailable"
		c.notice("%s is a folder: pass it in scopes", file)
	case tracked:
		status = coverageClean
		if o, lacking := omissionOf(file, state); lacking {
			status, found = o.status, []omission{o}
		}
		if slices.Contains(view.Behind, file) {
			freshness = "metadata_changed"
		}
	default:
		status, freshness = coverageUnavailable, "not_tracked"
		if found = exclusions(view, file); found != nil {
			status = coverageExcluded
		}
		if info == nil {
			freshness = "missing"
		}
	}
	action, known := recommendedActions[status]
	if freshness == "metadata_changed" {
		action = "read_source_and_reindex"
	} else if !known {
		action = "read_source_directly"
	}
	answer := newObject()
	if c.json {
		answer.set("requested_path", requested)
	}
	answer.set("path", file).set("status", status).set("freshness", freshness).set("recommended_action", action)
	if tracked && state.Skipped == "" {
		answer.set("language", state.Language).set("tier", state.Tier.String()).setIf("tier_limit", tierLimit(state))
	}
	if c.json || found != nil {
		answer.set("coverage", omissionTable(c, found, file))
	}
	return answer
}

func scopeCoverage(c *call, view *workspace.View, requested string, args coverageArgs) *object {
	scope, info, status := locate(view, requested)
	var found, notSource []omission
	if status == "" {
		for file, state := range view.Graph.Files(strings.TrimSuffix(scope, ".")) {
			switch o, lacking := omissionOf(file, state); {
			case !lacking || !discover.Within(file, scope):
			case o.kind == "not_source":
				notSource = append(notSource, o)
			default:
				found = append(found, o)
			}
		}
		found = slices.Concat(found, exclusions(view, scope), notSource)
		status = scopeStatus(scope, found, info != nil)
	}
	answer := newObject()
	if c.json {
		answer.set("requested_scope", requested)
	}
	next := args.ScopeOffset + args.ScopeLimit
	answer.set("scope", scope).set("status", status).set("total", len(found)).set("has_more", len(found) > next)
	if len(found) > next {
		answer.set("next_offset", next)
	}
	return answer.set("entries", omissionTable(c, page(found, args.ScopeOffset, args.ScopeLimit), scope))
}

func scopeStatus(scope string, found []omission, exists bool) string {
	switch {
	case slices.ContainsFunc(found, func(o omission) bool { return o.status == coverageExcluded && discover.Within(scope, o.path) }):
		return coverageExcluded
	case !exists:
		return coverageUnavailable
	case len(found) > 0:
		return coverageGaps
	}
	return coverageClean
}

func omissionTable(c *call, omissions []omission, asked string) *table {
	if !c.json {
		rows := newTable("file", "lines", "kind", "detail")
		for _, o := range omissions {
			rows.add(o.path, gapSpans(o.gaps), o.kind, o.detail)
		}
		return rows
	}
	rows := newRecords("path", "kind", "detail", "match", "ranges")
	for _, o := range omissions {
		match, ranges := "descendant", []*object{}
		if o.path == asked {
			match = "exact"
		} else if discover.Within(asked, o.path) {
			match = "ancestor"
		}
		for _, gap := range o.gaps {
			ranges = append(ranges, newObject().set("start", gap.Start).set("end", gap.End))
		}
		rows.add(o.path, o.kind, o.detail, match, ranges)
	}
	return rows
}
