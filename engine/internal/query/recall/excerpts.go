package recall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const (
	// MaxLineBytes is as much as an excerpt needs of one line.
	MaxLineBytes = 240
	// A definition's name is among its first few lines, after its decorators.
	maxHeadLines = 6
	// A line is worth this share of what its neighbour is, so that what is shown reads as a whole.
	nextShare, previousShare = 0.7, 0.5
	commentShare             = 0.3
)

// Excerpt is a run of a file's lines.
type Excerpt struct {
	First int
	Lines []string
}

// Excerpts picks about so many bytes from a hit's lines: all of them if they fit, and otherwise its head
// and the lines around those that have the words asked for or that call another hit.
func (r *Result) Excerpts(id snapshot.NodeID, lines []string, bytes int) []Excerpt {
	first := r.g.StartLine(id)
	lines = lines[:r.ownLines(id, len(lines))]
	if len(lines) == 0 {
		return nil
	}
	worth := r.worth(id, lines)
	order := make([]int, len(lines))
	for i := range order {
		order[i] = i
	}
	head := max(0, slices.IndexFunc(lines[:min(len(lines), maxHeadLines)], func(line string) bool { return strings.Contains(line, r.g.Name(id)) }))
	slices.SortStableFunc(order[head+1:], func(a, b int) int { return cmp.Compare(worth[b], worth[a]) })

	shown, indent := make([]bool, len(lines)), len(lines[0])-len(strings.TrimLeft(lines[0], " \t"))
	for _, i := range order {
		bytes -= min(max(0, len(lines[i])-indent), MaxLineBytes) + 1
		if bytes < 0 && i > head {
			break
		}
		shown[i] = true
	}
	return runs(first, lines, shown)
}

// ownLines stops a type where another hit inside it starts.
func (r *Result) ownLines(id snapshot.NodeID, count int) int {
	for _, other := range r.Hits {
		if inside := r.g.StartLine(other.Node) - r.g.StartLine(id); inside > 0 && r.g.Label(id).IsType() && r.g.File(other.Node) == r.g.File(id) {
			count = min(count, inside)
		}
	}
	return count
}

func (r *Result) worth(id snapshot.NodeID, lines []string) []float64 {
	// The words of its own name are what led to the hit, and do not tell its lines apart.
	rarities, highest := map[string]float64{}, 1.0
	for term, weight := range r.terms {
		rarities[term] = weight * r.project.Words.Rarity(term)
		highest = max(highest, rarities[term])
	}
	for _, term := range rank.Terms(r.g.Name(id)) {
		rarities[term] /= 2
	}
	worth := make([]float64, len(lines))
	for i, line := range lines {
		terms := rank.Terms(line[:min(len(line), MaxLineBytes)])
		slices.Sort(terms)
		for _, term := range slices.Compact(terms) {
			worth[i] += rarities[term]
		}
		if !r.g.Label(id).IsCallable() {
			continue
		}
		if !strings.ContainsAny(line, "(=") || strings.ContainsAny(strings.TrimSpace(line)[:1], "#/*") {
			worth[i] *= commentShare
		}
	}
	hits := r.nodes()
	for e := range r.g.Out(id, snapshot.Types(graph.Calls)) {
		if at := e.Line - r.g.StartLine(id); slices.Contains(hits, e.To) && at >= 0 && at < len(lines) {
			worth[at] += highest
		}
	}
	for i := 1; i < len(worth); i++ {
		worth[i] = max(worth[i], nextShare*worth[i-1])
	}
	for i := len(worth) - 2; i >= 0; i-- {
		worth[i] = max(worth[i], previousShare*worth[i+1])
	}
	return worth
}

// runs groups the lines that are shown. A gap of one line is filled, as marking it would take as much room.
func runs(first int, lines []string, shown []bool) (excerpts []Excerpt) {
	for start := 0; start < len(lines); start++ {
		if !shown[start] || strings.TrimSpace(lines[start]) == "" {
			continue
		}
		end := start + 1
		for end < len(lines) && (shown[end] || (end+1 < len(lines) && shown[end+1])) {
			end++
		}
		for strings.TrimSpace(lines[end-1]) == "" {
			end--
		}
		excerpts = append(excerpts, Excerpt{first + start, lines[start:end]})
		start = end
	}
	return excerpts
}
