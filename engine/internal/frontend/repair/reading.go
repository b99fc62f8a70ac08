package repair

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// reading is what a parser made of a text after some edits.
type reading struct {
	text       string
	edits      []edit
	file       *facts.File
	errorLines int
	// solid weighs the functions and types. Variables count only where they belong, as broken code turns locals into them.
	solid int
}

// refused stands for the facts of a text that the parser would not read at all.
var refused = &facts.File{Body: &facts.Body{Partial: extract.SyntaxErrors, Gaps: []graph.LineRange{{Start: 1, End: math.MaxInt32}}}}

// wellPlaced is the weight of a definition whose parent is the one that its indentation shows. Others weigh 1.
const wellPlaced = 2

func isSolid(def *facts.Def) bool {
	return !def.Traits.Has(facts.Hidden) && def.Label != graph.Variable && def.Label != graph.Field
}

func newReading(text string, f *facts.File, edits []edit, isConflict bool) *reading {
	f = cmp.Or(f, refused)
	r := &reading{text: text, file: f, edits: edits}
	if f.Partial == extract.SyntaxErrors {
		for _, gap := range f.Gaps {
			r.errorLines += gap.End - gap.Start + 1
		}
	}
	r.solid = weigh(f, strings.Split(text, "\n"), isConflict)
	return r
}

// weigh counts a name once in a conflict, as both sides may define it.
func weigh(f *facts.File, lines []string, isConflict bool) (weight int) {
	indentOf := func(id facts.DefID) int {
		line := lines[min(max(f.Details[id].StartLine, 1), len(lines))-1]
		return len(line) - len(strings.TrimLeft(line, " \t"))
	}
	seen := map[string]bool{}
	// indents tells whether a parent indents its members, as a namespace or package often does not. Its first one decides.
	indents := map[facts.DefID]bool{}
	for i := 1; i < len(f.Defs); i++ {
		def := &f.Defs[i]
		if def.Traits.Has(facts.Hidden) || (isConflict && seen[def.Name]) {
			continue
		}
		seen[def.Name] = true
		indent, isLocal := indentOf(facts.DefID(i)), f.Defs[def.Parent].Label.IsCallable()
		isWellPlaced := indent == 0 || def.Owner != 0
		if def.Parent != 0 {
			isDeeper := indent > indentOf(def.Parent)
			if _, known := indents[def.Parent]; !known {
				indents[def.Parent] = isDeeper || isLocal
			}
			isWellPlaced = isDeeper || !indents[def.Parent]
		}
		switch {
		case !isSolid(def) && (!isWellPlaced || isLocal):
		case isWellPlaced:
			weight += wellPlaced
		default:
			weight++
		}
	}
	return weight
}

// improves tells whether the edits gained more than they threw away. A parser often finds its own way on, and a grammar
// may fail on sound code.
func (r *reading) improves(before *reading) bool {
	if r.solid > before.solid {
		return r.errorLines <= before.errorLines || r.solid > before.solid+wellPlaced
	}
	return r.solid == before.solid && r.errorLines < before.errorLines && (len(r.file.Refs) >= len(before.file.Refs) || r.findsMore(before))
}

// findsMore tells whether there is a function or type that another reading lacks.
func (r *reading) findsMore(other *reading) bool {
	had := map[graph.ID]bool{}
	for _, def := range other.file.Defs {
		had[def.ID] = true
	}
	return slices.ContainsFunc(r.file.Defs, func(def facts.Def) bool { return isSolid(&def) && !had[def.ID] })
}

// beats orders two repairs.
func (r *reading) beats(other *reading) bool {
	return cmp.Or(
		cmp.Compare(r.solid, other.solid),
		cmp.Compare(other.errorLines, r.errorLines),
		cmp.Compare(other.blankedLines(), r.blankedLines()),
	) > 0
}

func (r *reading) blankedLines() (count int) {
	for _, e := range r.edits {
		count += e.last - e.first + 1
	}
	return count
}

// withGaps adds the edited lines to those that the parser still could not read.
func (r *reading) withGaps() *facts.File {
	f := r.file
	if r.edits == nil {
		return f
	}
	gaps := f.Gaps
	for _, e := range r.edits {
		gaps = append(gaps, graph.LineRange{Start: e.first + 1, End: e.last + 1})
	}
	f.Partial, f.Gaps = extract.SyntaxErrors, Merge(gaps)
	return f
}

// Merge sorts gaps, and joins those that touch.
func Merge(gaps []graph.LineRange) (merged []graph.LineRange) {
	slices.SortFunc(gaps, func(a, b graph.LineRange) int { return cmp.Compare(a.Start, b.Start) })
	for _, gap := range gaps {
		if last := len(merged) - 1; last >= 0 && gap.Start <= merged[last].End+1 {
			merged[last].End = max(merged[last].End, gap.End)
		} else {
			merged = append(merged, gap)
		}
	}
	return merged
}
