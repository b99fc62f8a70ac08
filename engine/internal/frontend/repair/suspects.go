package repair

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// maxSuspects bounds each kind.
const maxSuspects = 6

// suspects yields, for each place that may be the broken one, the repairs that are worth a parse. The likeliest come first.
func (l *layout) suspects(gaps []graph.LineRange) iter.Seq[[][]edit] {
	var all [][][]edit
	if l.strayComments != nil {
		var repairs [][]edit
		for _, comment := range l.strayComments[:min(len(l.strayComments), maxSuspects)] {
			repairs = append(repairs, []edit{comment})
		}
		all = append(all, repairs)
	}
	for _, at := range l.strayStrings[:min(len(l.strayStrings), maxSuspects)] {
		all = append(all, l.aroundLine(at), l.aroundParent(at))
	}
	if !l.balanced() {
		all = append(all, l.unmatched()...)
	}
	for _, at := range l.unfinished(gaps) {
		all = append(all, l.aroundLine(at))
	}
	// Parsers tend to notice a fault on the line after it.
	first := min(max(gaps[0].Start-1, 0), len(l.lines)-1)
	all = append(all, l.aroundLine(first))
	if earlier := l.above(first, math.MaxInt); earlier >= 0 {
		all = append(all, l.aroundLine(earlier))
	}
	return slices.Values(all)
}

// unfinished finds the lines in or just before the gaps that seem to stop short.
func (l *layout) unfinished(gaps []graph.LineRange) (found []int) {
	for _, gap := range gaps {
		for at := max(0, gap.Start-2); at < min(gap.End, len(l.lines)) && len(found) < maxSuspects; at++ {
			if l.stopsShort(at) && !slices.Contains(found, at) {
				found = append(found, at)
			}
		}
	}
	return found
}

func (l *layout) stopsShort(at int) bool {
	line := l.lines[at]
	if line.code == "" || line.openQuote {
		return line.openQuote
	}
	next, last := l.lines[l.below(at)], line.code[len(line.code)-1]
	if next.indent <= line.indent {
		return strings.IndexByte("=.+", last) >= 0 || l.lacksSemicolon(at)
	}
	// Something is indented below it, though it opens nothing.
	return (isWordByte(last) || last == ')') && !strings.ContainsAny(line.brackets, openers) && (firstWord(next.code) != "" || strings.HasPrefix(next.code, `"`))
}

// lacksSemicolon holds for a whole statement on one line that has no end, in a file whose statements have one.
func (l *layout) lacksSemicolon(at int) bool {
	line, next, earlier := l.lines[at], l.lines[l.below(at)], l.above(at, math.MaxInt)
	endsIn := func(at int, marks string) bool {
		code := l.lines[at].code
		return code != "" && strings.IndexByte(marks, code[len(code)-1]) >= 0
	}
	startsStatement := earlier >= 0 && endsIn(earlier, ";{}") && firstWord(line.code) != ""
	return l.hasSemicolons && startsStatement && !endsIn(at, ";{},:") && !strings.HasPrefix(next.code, "{")
}

func (l *layout) balanced() bool {
	var open []byte
	for _, line := range l.lines {
		for _, c := range []byte(line.brackets) {
			switch last := len(open) - 1; {
			case !isCloser(c):
				open = append(open, c)
			case last < 0 || closerOf(open[last]) != c:
				return false
			default:
				open = open[:last]
			}
		}
	}
	return len(open) == 0
}

// unbalances tells whether edits would leave more brackets without a partner than there are now.
func (l *layout) unbalances(edits []edit) bool {
	// A string or comment that has run on hides brackets, so the count would mean nothing.
	if l.strayStrings != nil || len(l.strayComments) > 0 {
		return false
	}
	var before surplus
	for _, line := range l.lines {
		before.add(line.brackets, 1)
	}
	after := before
	for _, e := range edits {
		after.add(strings.ReplaceAll(e.write, "end", ">"), 1)
		for at := e.first; at <= e.last && !e.keepsLine; at++ {
			after.add(l.lines[at].brackets, -1)
		}
	}
	return after.size() > before.size()
}

// surplus has, for each kind of bracket, how many more open than close.
type surplus [len(openers)]int

func (s *surplus) add(brackets string, times int) {
	for _, c := range []byte(brackets) {
		if kind := strings.IndexByte(openers, c); kind >= 0 {
			s[kind] += times
		} else if kind := strings.IndexByte(closers, c); kind >= 0 {
			s[kind] -= times
		}
	}
}

func (s *surplus) size() (total int) {
	for _, count := range s {
		total += max(count, -count)
	}
	return total
}

// aroundLine leaves out a line, or the statement that it starts.
func (l *layout) aroundLine(at int) [][]edit {
	first, last := l.statement(at)
	return [][]edit{{blank(at, at)}, {blank(first, last)}}
}

// aroundParent leaves out the paragraph that a line starts or ends, or the statement that holds it.
func (l *layout) aroundParent(at int) [][]edit {
	parent := l.above(at, l.lines[at].indent-1)
	repairs := [][]edit{{blank(parent+1, at)}}
	if parent >= 0 {
		repairs = append(repairs, []edit{blank(l.statement(parent))})
	}
	return repairs
}

// bracket is open since a line, which belongs to a statement with some indentation.
type bracket struct {
	kind       byte
	at, indent int
}

// unmatched finds the brackets whose partners are not where indentation expects them.
func (l *layout) unmatched() (suspects [][][]edit) {
	var open []bracket
	// giveUp takes the innermost brackets for unclosed, as a line shows that their statement has ended.
	giveUp := func(keep, before int) {
		if keep < len(open) && len(suspects) < maxSuspects {
			suspects = append(suspects, l.closing(open[keep:], before))
		}
		open = open[:keep]
	}
	for i, line := range l.lines {
		if line.code == "" || (line.brackets == "" && isLabel(line.code)) {
			continue
		}
		keep := len(open)
		for keep > 0 && l.ends(open[keep-1], i) {
			keep--
		}
		giveUp(keep, i)
		indent := line.indent
		for n, c := range []byte(line.brackets) {
			if !isCloser(c) {
				open = append(open, bracket{c, i, indent})
				continue
			}
			partner := len(open) - 1
			for partner >= 0 && closerOf(open[partner].kind) != c && open[partner].indent >= indent {
				partner--
			}
			leads := n == 0 && line.continues()
			if partner < 0 || closerOf(open[partner].kind) != c || (leads && open[partner].indent < indent && (c == '}' || c == '>')) {
				if len(suspects) < maxSuspects {
					suspects = append(suspects, l.opening(i, c))
				}
				continue
			}
			giveUp(partner+1, i)
			indent, open = min(indent, open[partner].indent), open[:partner]
		}
	}
	giveUp(0, len(l.lines)-1)
	return suspects
}

func isLabel(code string) bool {
	word := firstWord(code)
	return word == "case" || word == "default" || (word != "" && word != "try" && word != "else" && code[len(word):] == ":")
}

// ends tells whether a line is indented too little to be inside a bracket.
func (l *layout) ends(open bracket, at int) bool {
	line := l.lines[at]
	if line.indent != open.indent {
		return line.indent < open.indent
	}
	word := firstWord(l.lines[open.at].code)
	return !line.continues() && !isLabel(line.code) && word != "namespace" && word != "extern"
}

// closing has the repairs for brackets that should have been closed before a line.
func (l *layout) closing(open []bracket, before int) [][]edit {
	innermost := open[len(open)-1].at
	repairs := l.aroundLine(innermost)
	var missing []byte
	for _, b := range slices.Backward(open) {
		missing = append(missing, closerOf(b.kind))
	}
	if next := l.lines[before]; next.code == "" || next.indent >= len(spell(string(missing))) {
		repairs = append(repairs, []edit{{first: before, last: before, write: spell(string(missing)), keepsLine: true}})
	}
	// What is left of the closing line, or else the last line inside, makes room.
	for _, at := range []int{l.above(before, math.MaxInt), before} {
		if at > innermost && (at < before || l.lines[at].indent == open[0].indent) {
			repairs = append(repairs, []edit{{first: at, last: at, write: spell(l.lines[at].brackets + string(missing))}})
		}
	}
	// The closing line may have become something else, at the opening line's indentation.
	if l.lines[before].indent == open[0].indent {
		repairs = append(repairs, []edit{{first: before, last: before, write: spell(string(missing))}})
	}
	return append(repairs, []edit{blank(l.statement(open[0].at))})
}

// spell writes brackets as code.
func spell(brackets string) string {
	return strings.TrimSuffix(strings.NewReplacer(">", "end;", "<", "").Replace(brackets), ";")
}

// opening has the repairs for a closing bracket with no partner.
func (l *layout) opening(at int, closer byte) [][]edit {
	repairs := [][]edit{{blank(at, at)}}
	header := l.above(at, l.lines[at].indent)
	if header < 0 {
		return repairs
	}
	if inside := l.below(header); l.lines[inside].indent > 0 && closer != '>' {
		opener := openers[strings.IndexByte(closers, closer)]
		repairs = append(repairs, []edit{{first: inside, last: inside, write: string(opener), keepsLine: true}})
	}
	if line := l.lines[header]; line.indent == l.lines[at].indent && closer != '>' {
		repairs = append(repairs, []edit{{first: header, last: header, write: string(openers[strings.IndexByte(closers, closer)])}})
	}
	if l.lines[header].indent < l.lines[at].indent {
		_, last := l.statement(at)
		return append(repairs, []edit{blank(header+1, last)})
	}
	return append(repairs, []edit{blank(l.statement(at))}, []edit{blank(header, header), blank(at, at)})
}
