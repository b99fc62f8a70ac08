package tools

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// Above these in all, the text that the indexer missed is counted rather than read.
const (
	maxGapFilesRead = 100
	maxGapBytesRead = 4 << 20
)

// incompleteFile is source that was indexed in part, or not at all.
type incompleteFile struct {
	path  string
	state graph.FileState
}

type incompleteKey struct{}

func incompleteFiles(g *snapshot.Graph) []incompleteFile {
	return snapshot.Memo(g, incompleteKey{}, func() (files []incompleteFile) {
		for path, state := range g.Files("") {
			if state.Failed() || state.Partial != "" {
				files = append(files, incompleteFile{path, state})
			}
		}
		return files
	})
}

func gapSpans(gaps []graph.LineRange) []string {
	spans := make([]string, len(gaps))
	for i, gap := range gaps {
		spans[i] = span(gap.Start, gap.End)
	}
	return spans
}

// describeGaps says what the index lacks of a file between two lines, or "" when it lacks nothing.
func describeGaps(path string, state graph.FileState, first, last int) string {
	if state.Failed() {
		return fmt.Sprintf("%s was not indexed (%s)", path, state.Skipped)
	}
	gaps := slices.DeleteFunc(slices.Clone(state.Gaps), func(gap graph.LineRange) bool { return gap.End < first || gap.Start > last })
	switch {
	case len(gaps) > 0:
		return fmt.Sprintf("%s was indexed in part (%s): the graph may lack what is on lines %s", path, state.Partial, abridged(gapSpans(gaps), 8))
	case state.Partial != "" && state.Gaps == nil:
		return fmt.Sprintf("%s was indexed in part (%s)", path, state.Partial)
	}
	return ""
}

// gapsWithin is describeGaps for a symbol's own lines.
func gapsWithin(g *snapshot.Graph, id snapshot.NodeID) string {
	state, _ := g.FileState(g.File(id))
	return describeGaps(g.File(id), state, g.StartLine(id), g.EndLine(id))
}

// admitUnindexed is for answers that would otherwise pass for complete: it names the source files that the graph has nothing of.
func (c *call) admitUnindexed(view *workspace.View) {
	var files []string
	reason := ""
	for _, file := range incompleteFiles(view.Graph) {
		if file.state.Failed() {
			files, reason = append(files, file.path), cmp.Or(reason, file.state.Skipped)
		}
	}
	for _, excluded := range view.Manifest.Excluded {
		if strings.HasPrefix(excluded.Rule, index.PastFileLimit) {
			files, reason = append(files, excluded.Path), cmp.Or(reason, excluded.Rule)
		}
	}
	if files != nil {
		c.notice("not indexed: %s (the first: %s)", abridged(files, 3), reason)
	}
}

// tierLimit says what a file's tier cannot find or prove, or "" for the typed tier.
func tierLimit(state graph.FileState) string {
	language, subject := languages.Catalog().Named(state.Language), state.Language+" is"
	if language == nil || state.Tier == graph.Typed {
		return ""
	}
	if state.Tier != language.Tier {
		subject = "this " + state.Language + " file is"
	}
	switch {
	case !slices.Contains(language.Extracts, "calls"):
		return fmt.Sprintf("%s in the %s tier, which gives only %s: search_code finds the rest", subject, state.Tier, strings.Join(language.Extracts, ", "))
	case state.Tier == graph.Parsed:
		return subject + " in the parsed tier: calls are resolved by scope and import, not by receiver type"
	}
	return subject + " in the outline tier: calls are found only where the syntax makes them plain, so confirm with search_code"
}

// family names the languages that can call one another.
func family(state graph.FileState) string {
	if language := languages.Catalog().Named(state.Language); language != nil {
		return cmp.Or(language.ResolutionRules().Family, language.Name)
	}
	return state.Language
}

func isDuckTyped(state graph.FileState) bool {
	language := languages.Catalog().Named(state.Language)
	return language != nil && language.ResolutionRules().DuckTyped
}

// hiddenUses says where text that the indexer missed could use a symbol, or "" when none can.
func hiddenUses(view *workspace.View, id snapshot.NodeID) string {
	g := view.Graph
	home, _ := g.FileState(g.File(id))
	missed := missedText(view, family(home))
	nameWords := strings.FieldsFunc(g.Name(id), endsWord)
	var suspects []string
	for _, m := range missed {
		if m.words == nil || !slices.ContainsFunc(nameWords, func(word string) bool { return !m.words[word] }) {
			suspects = append(suspects, m.path)
		}
	}
	if suspects == nil {
		return ""
	}
	return fmt.Sprintf("%s not fully indexed may use %s (%s); search_code finds every mention",
		counted(len(suspects), "file"), g.Name(id), abridged(suspects, 3))
}

func endsWord(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

type missed struct {
	path string
	// words is nil for a file that was not read.
	words map[string]bool
}

type missedKey struct{ family string }

func missedText(view *workspace.View, ofFamily string) []missed {
	return snapshot.Memo(view.Graph, missedKey{ofFamily}, func() (list []missed) {
		files, bytes := 0, int64(0)
		for _, file := range incompleteFiles(view.Graph) {
			if file.state.Language != "" && family(file.state) != ofFamily {
				continue
			}
			m := missed{path: file.path}
			if files < maxGapFilesRead && bytes+file.state.Size <= maxGapBytesRead {
				files, bytes, m.words = files+1, bytes+file.state.Size, missedWords(view, file)
			}
			list = append(list, m)
		}
		return list
	})
}

type missedWordsKey struct{ path string }

// missedWords is kept with the base, so that an update of other files does not read this one again.
func missedWords(view *workspace.View, file incompleteFile) map[string]bool {
	key := missedWordsKey{strings.Clone(file.path)}
	words, _ := snapshot.Latest(view.Graph.Base(), key, []uint64{file.state.Hash, uint64(file.state.ModTime)}, func() (map[string]bool, error) {
		text, _, err := sourceOf(view)(file.path)
		if err != nil {
			return nil, err
		}
		words := map[string]bool{}
		for word := range strings.FieldsFuncSeq(fromFirstGap(text, file.state.Gaps), endsWord) {
			words[word] = true
		}
		return words, nil
	})
	return words
}

// fromFirstGap allows for a parser that loses its way for longer than it can tell.
func fromFirstGap(text string, gaps []graph.LineRange) string {
	if gaps == nil {
		return text
	}
	return strings.Join(linesBetween(text, gaps[0].Start, lastLine), "\n")
}
