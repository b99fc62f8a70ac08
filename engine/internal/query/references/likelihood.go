package references

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Where a compiler checks names, a common word would bury the few places that are worth checking. What this file
// finds unlikely is still counted, and listed on request.

// isOutOfReach tells text that cannot well name the symbol, by what its language lets strings and other languages see.
func (s *search) isOutOfReach(h *hit, reason Reason) bool {
	if !s.isChecked() || (reason.IsCode() && s.rulesOf(h.language).Family == s.rules.Family && reason != InTemplate) {
		return false
	}
	isText := reason == InString || reason == InData || reason == OtherLanguage
	isPrivate := s.language.CapitalsExport && !startsUpper(s.symbol.Name)
	switch {
	case isPrivate && s.symbol.isMember():
		return true
	case isText && extract.IsTestPath(s.symbol.File):
		return h.path != s.symbol.File && !extract.IsTestPath(h.path)
	}
	return false
}

// isChecked tells whether a compiler checks the names in the symbol's language.
func (s *search) isChecked() bool { return isChecked(s.language, s.rules) }

func isChecked(language *extract.Language, rules *facts.Rules) bool {
	return language != nil && language.Tier == graph.Typed && (!rules.Typing.IsOpen() || language.Checked)
}

// maxCommonTexts is how many doc links, and strings and data with an everyday word, are listed as unsure.
const maxCommonTexts = 10

// markWeak marks what comes last: strings, data, interfaces that it may satisfy by chance, and code that its type cannot reach.
func (s *search) markWeak() {
	if !s.isChecked() {
		return
	}
	for i := range s.result.Unsure {
		site := &s.result.Unsure[i]
		isOfValue := site.Reason == UnknownKey || site.Reason == UnknownReceiver || site.Reason == UnknownMember || site.Reason == UnknownAlternative
		site.weak = !site.Reason.IsCode() || site.Reason == DuckTyped || (isOfValue && s.isErased() && !s.reaches(site.File))
	}
}

// isErased tells a member of a type that exists only for the compiler, and so only in the files that import it.
func (s *search) isErased() bool {
	if s.language == nil || !s.language.Checked || !s.symbol.isMember() || s.symbol.Nodes == nil || strings.HasSuffix(s.symbol.File, ".d.ts") {
		return false
	}
	for id := range s.family {
		if node, ok := s.Graph.ByID(id); ok {
			if owner, ok := s.ownerOf(node); ok && s.Graph.Label(owner) == graph.Class && !s.Graph.Flags(owner).Has(graph.Test) {
				return false
			}
		}
	}
	return true
}

type importersKey struct{}

// reaches tells whether a file imports one that defines the symbol or its family, in any number of steps.
func (s *search) reaches(file string) bool {
	if s.dependents != nil {
		return s.dependents[file]
	}
	g := s.Graph
	importers := snapshot.Memo(g, importersKey{}, func() map[string][]string {
		importers := map[string][]string{}
		for e := range g.Edges(snapshot.Types(graph.Imports)) {
			importers[g.File(e.To)] = append(importers[g.File(e.To)], g.File(e.From))
		}
		return importers
	})
	s.dependents = map[string]bool{}
	var pending []string
	for _, site := range slices.Concat(s.result.Definitions, s.result.Proven, s.result.Related) {
		pending = append(pending, site.File)
	}
	for ; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; !s.dependents[next] {
			s.dependents[next] = true
			pending = append(pending, importers[next]...)
		}
	}
	return s.dependents[file]
}

// countCommonWord makes mentions of all but the likeliest doc links, and strings and data that hold an everyday word. Code stays unsure.
func (s *search) countCommonWord() {
	r := s.result
	if !s.isChecked() {
		return
	}
	var listed, counted []Site
	texts := 0
	for _, site := range r.Unsure {
		isCommon := site.Reason == InDocLink || (!site.Reason.IsCode() && isEverydayWord(site.hit.spelling.text))
		texts += count(isCommon)
		if isCommon && texts > maxCommonTexts {
			counted = append(counted, site)
		} else {
			listed = append(listed, site)
		}
	}
	r.Unsure, r.Mentions = listed, append(counted, r.Mentions...)
}
