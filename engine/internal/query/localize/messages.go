package localize

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const (
	leastMessageWords = 3
	// The string that makes a lone message is the answer, so it outweighs any fit of words.
	loneMessageStrength = 5
)

var variablePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"[^"]*"|\B'[^']*'|\S*[\d/]\S*`) })

// loneMessage has the fixed words of a report that is one line: those outside its label, quotes, numbers and paths.
func (r *Report) loneMessage() []string {
	if r.Prose != nil || r.Code != nil || r.Traces != nil {
		return nil
	}
	text := r.Title
	if message := patterns().message.FindStringSubmatch(text); message != nil {
		text = message[1]
	}
	words := slices.Collect(rank.Tokens(variablePart().ReplaceAllString(text, " ")))
	if len(words) < leastMessageWords {
		return nil
	}
	return words
}

// linesThatPrint returns the numbers of the lines that have all the words, in order, after a quotation mark.
func linesThatPrint(text string, words []string) (numbers []int) {
	number := 0
	for line := range strings.Lines(text) {
		number++
		quote := strings.IndexAny(line, "\"'`")
		if quote < 0 || !strings.Contains(line, words[0]) {
			continue
		}
		missing := words
		for token := range rank.Tokens(line[quote:]) {
			if len(missing) > 0 && token == missing[0] {
				missing = missing[1:]
			}
		}
		if len(missing) == 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
