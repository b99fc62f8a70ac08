// Package coverage says what of a project's folder its graph lacks, and which of that could change an answer.
package coverage

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// Status is how fully a path was indexed.
type Status string

// The values of Status.
const (
	Clean       Status = "no_recorded_issue"
	Partial     Status = "partial"
	Skipped     Status = "skipped"
	Excluded    Status = "excluded"
	Unavailable Status = "coverage_unavailable"
	Invalid     Status = "invalid_path"
	Outside     Status = "outside_project"
	KnownGaps   Status = "known_gaps"
)

// The kinds of omission.
const (
	failed      = "skipped"
	notSource   = "not_source"
	pastLimit   = "past_limit"
	partlyRead  = "parse_partial"
	ignoredDir  = "not_indexed_dir"
	ignoredFile = "not_indexed_file"
)

// Omission is a file or folder of which the graph lacks some or all.
type Omission struct {
	Path         string
	Status       Status
	Kind, Detail string
	Gaps         []graph.LineRange
}

// OmissionOf tells what the graph lacks of a file, if anything.
func OmissionOf(file string, state graph.FileState) (Omission, bool) {
	switch {
	case state.Failed():
		return Omission{file, Skipped, failed, state.Skipped, nil}, true
	case state.Skipped != "":
		return Omission{file, Skipped, notSource, state.Skipped, nil}, true
	case state.Cut():
		return Omission{file, Partial, pastLimit, state.Partial, state.Gaps}, true
	case state.Partial != "":
		return Omission{file, Partial, partlyRead, state.Partial, state.Gaps}, true
	}
	return Omission{}, false
}

// exclusions returns what the ignore rules leave out at, above or below a path.
func exclusions(view *workspace.View, at string) (found []Omission) {
	for _, excluded := range view.Manifest.Excluded {
		if discover.Within(at, excluded.Path) || discover.Within(excluded.Path, at) {
			kind := ignoredFile
			if excluded.IsDir {
				kind = ignoredDir
			}
			found = append(found, Omission{excluded.Path, Excluded, kind, excluded.Rule, nil})
		}
	}
	return found
}

// linkOmission describes a symbolic link. Nothing is read through it.
func linkOmission(view *workspace.View, link string) Omission {
	o := Omission{Path: link, Status: Excluded, Kind: ignoredFile, Detail: "a symbolic link that leads outside the project, and is not followed"}
	if target, isInside := view.Manifest.Links[link]; isInside {
		o.Detail = "a symbolic link to " + target
	}
	if info, err := os.Stat(filepath.Join(view.Project.Root, link)); err == nil && info.IsDir() {
		o.Kind = ignoredDir
	}
	return o
}

// Survey is how much of a project's folder its graph covers.
type Survey struct {
	Indexed                   int
	Skipped, Partial, Cut     []Omission
	IgnoredDirs, IgnoredFiles []Omission
}

// SurveyOf goes through every file.
func SurveyOf(view *workspace.View) (s Survey) {
	var ignored []Omission
	for file, state := range view.Graph.Files("") {
		switch o, _ := OmissionOf(file, state); {
		case state.Skipped == graph.SkipSymlink:
			ignored = append(ignored, linkOmission(view, file))
		case o.Kind == failed:
			s.Skipped = append(s.Skipped, o)
		case o.Kind == pastLimit:
			s.Cut = append(s.Cut, o)
		case o.Kind == partlyRead:
			s.Partial = append(s.Partial, o)
		}
		if state.Skipped == "" {
			s.Indexed++
		}
	}
	// Links come first, as nobody chose to leave them out.
	for _, o := range append(ignored, exclusions(view, ".")...) {
		if o.Kind == ignoredDir {
			s.IgnoredDirs = append(s.IgnoredDirs, o)
		} else {
			s.IgnoredFiles = append(s.IgnoredFiles, o)
		}
	}
	return s
}

// Trouble says why the graph is of little use, or "" when it is sound.
func (s Survey) Trouble() string {
	skipped := slices.DeleteFunc(slices.Clone(s.Skipped), func(o Omission) bool { return source.IsDocument(o.Path) })
	switch {
	case len(skipped) > s.Indexed:
		return "most source files were skipped, the first because: " + skipped[0].Detail
	case s.Indexed > 0:
		return ""
	}
	rules := map[string]int{}
	for _, o := range slices.Concat(s.IgnoredDirs, s.IgnoredFiles) {
		rules[o.Detail]++
	}
	if len(rules) == 0 {
		return "no source file was found; check the path, or map an extension with extra_extensions"
	}
	commonest := slices.MaxFunc(slices.Sorted(maps.Keys(rules)), func(a, b string) int { return cmp.Compare(rules[a], rules[b]) })
	return "no source file is left to index; most was excluded by " + commonest
}
