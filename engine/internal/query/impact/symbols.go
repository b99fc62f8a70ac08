package impact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/mentions"
)

// Extract takes the facts of one version of a file. They are nil when no language claims it.
type Extract func(ctx context.Context, path, text string) (*facts.File, error)

// change is a definition before and after; one side is nil when it was added or deleted.
type change struct {
	kind          Kind
	before, after *definition
}

func (c change) latest() *definition { return cmp.Or(c.after, c.before) }

// fileChanges is what comparing one file gives, before definitions are followed to other names and files.
type fileChanges struct {
	changes     []change
	gone, added []*definition
	// problem says why the file's symbols could not be compared.
	problem string
}

// changedSymbols compares each definition's own text before and after. That is what the hunks of a diff would
// touch, except that moving a definition within its file changes nothing.
func changedSymbols(ctx context.Context, files []File, extract Extract) (changes []change, problems []string, err error) {
	results := make([]fileChanges, len(files))
	err = inParallel(ctx, len(files), func(i int) error {
		results[i] = compareFile(ctx, files[i], extract)
		return ctx.Err()
	})
	if err != nil {
		return nil, nil, err
	}
	var gone, added []*definition
	for _, result := range results {
		changes, gone, added = append(changes, result.changes...), append(gone, result.gone...), append(added, result.added...)
		if result.problem != "" {
			problems = append(problems, result.problem)
		}
	}
	changes = append(changes, followAcross(gone, added)...)
	slices.SortStableFunc(changes, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.latest().File, b.latest().File), a.latest().StartLine-b.latest().StartLine)
	})
	return changes, problems, nil
}

func outlineOf(ctx context.Context, path string, v version, extract Extract) (*outline, error) {
	if v.unread != "" {
		return nil, errors.New(v.unread)
	}
	if !v.isText {
		return &outline{}, nil
	}
	f, err := extract(ctx, path, v.text)
	if f == nil {
		return &outline{}, err
	}
	return newOutline(f, v.text), nil
}

func compareFile(ctx context.Context, file File, extract Extract) (result fileChanges) {
	before, errBefore := outlineOf(ctx, cmp.Or(file.OldPath, file.Path), file.before, extract)
	after, errAfter := outlineOf(ctx, file.Path, file.after, extract)
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return fileChanges{problem: fmt.Sprintf("%s (%v)", file.Path, err)}
	}
	// Overloads share a name, so the likest are paired first.
	for _, detail := range []func(*definition) any{ownText, signature, func(*definition) any { return nil }} {
		result.changes = append(result.changes, pairByName(before.definitions, after.definitions, detail)...)
	}
	result.gone, result.added = unmatched(before.definitions), unmatched(after.definitions)
	if before.module != nil && after.module != nil {
		// Imports that change along with code are taken to serve that code.
		alone := len(result.changes)+len(result.gone)+len(result.added) == 0
		if before.module.ownText != after.module.ownText || alone && before.imports != after.imports {
			result.changes = append(result.changes, change{Modified, before.module, after.module})
		}
	} else if after.module != nil && len(after.definitions) == 0 && after.module.ownText != 0 {
		result.changes = append(result.changes, change{Added, nil, after.module})
	}
	return result
}

func ownText(d *definition) any   { return d.ownText }
func signature(d *definition) any { return d.Props.Text("signature") }

func unmatched(definitions []*definition) []*definition {
	return slices.DeleteFunc(slices.Clone(definitions), func(d *definition) bool { return d.matched })
}

// pairByName matches definitions that agree in name, label and one more detail, and returns those that changed.
func pairByName(before, after []*definition, detail func(*definition) any) (changes []change) {
	type key struct {
		name   string
		label  graph.Label
		detail any
	}
	waiting := map[key][]*definition{}
	for _, d := range unmatched(before) {
		k := key{d.localName(), d.Label, detail(d)}
		waiting[k] = append(waiting[k], d)
	}
	for _, d := range unmatched(after) {
		k := key{d.localName(), d.Label, detail(d)}
		if len(waiting[k]) == 0 {
			continue
		}
		old := waiting[k][0]
		waiting[k], old.matched, d.matched = waiting[k][1:], true, true
		switch {
		case old.ownText != d.ownText && d.Label.IsCallable() && signature(old) != signature(d):
			changes = append(changes, change{Signature, old, d})
		case old.File != d.File:
			changes = append(changes, change{Moved, old, d})
		case old.ownText != d.ownText:
			changes = append(changes, change{Modified, old, d})
		}
	}
	return changes
}

// followAcross tells what was moved or renamed from what was deleted or added.
func followAcross(gone, added []*definition) (changes []change) {
	changes = pairByName(gone, added, ownText)
	body := func(d *definition) []uint64 {
		hashes := hashLines(d.lines, mentions.Bare(d.Name))
		for i := range hashes {
			hashes[i] += uint64(d.Label)
		}
		return hashes
	}
	for old, d := range pairBySharedLines(unmatched(gone), unmatched(added), body, 0.6) {
		kind := Renamed
		if old.localName() == d.localName() {
			kind = Moved
		} else if old.File != d.File && len(d.lines) < 3 {
			continue // too little to go by
		}
		old.matched, d.matched, changes = true, true, append(changes, change{kind, old, d})
	}
	for _, d := range unmatched(gone) {
		changes = append(changes, change{Deleted, d, nil})
	}
	for _, d := range unmatched(added) {
		changes = append(changes, change{Added, nil, d})
	}
	return changes
}
