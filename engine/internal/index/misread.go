package index

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/repair"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const (
	strayReturns = "some lines end with CR alone; save it with one kind of line end"
	// maxMisreadGaps is where the last gap starts to take in all that follows.
	maxMisreadGaps = 100
)

// admitMisreading records the lines that a parser may not have seen as their author did.
func admitMisreading(f *facts.File, file source.File) {
	reason, sign := graph.NotUTF8, "\uFFFD"
	if !file.Misread {
		reason, sign = strayReturns, "\r"
	}
	if !strings.Contains(file.Text, sign) {
		return
	}
	var gaps []graph.LineRange
	number := 0
	for line := range strings.Lines(file.Text) {
		number++
		if !strings.Contains(strings.TrimSpace(line), sign) {
			continue
		}
		// The second byte of a character may be a backslash, which joins the next line to this one.
		end := number
		if strings.HasSuffix(line, "\\\n") {
			end++
		}
		if last := len(gaps) - 1; last >= 0 && (number <= gaps[last].End+1 || len(gaps) == maxMisreadGaps) {
			gaps[last].End = end
		} else {
			gaps = append(gaps, graph.LineRange{Start: number, End: end})
		}
	}
	if gaps == nil {
		return
	}
	if f.Partial != "" {
		reason += "; " + f.Partial
	}
	f.Partial, f.Gaps = reason, repair.Merge(append(gaps, f.Gaps...))
}
