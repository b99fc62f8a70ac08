package localize

import (
	"math"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const (
	// maxTerms is how many distinct terms of each part of a report are used.
	maxTerms = 400
	// In the report as a whole, a word of the title counts this many times, and a word of code this share.
	titleWeight, codeWeight = 3, 0.5
	// A fit is good from the worth of this many rare words.
	goodFit = 2.5
)

// tally counts terms.
type tally map[string]float64

func (t tally) add(weight float64, terms ...string) {
	for _, term := range terms {
		if term != "" && (len(t) < maxTerms || t[term] > 0) {
			t[term] += weight
		}
	}
}

// bag lets a term count for more the more often it is written, but ever less so.
func (t tally) bag() rank.Bag {
	bag := rank.Bag{}
	for term, count := range t {
		bag[term] = math.Log1p(count)
	}
	return bag
}

// matchWords returns the terms of the title and of the whole report, and how well each node fits the whole.
func (s *search) matchWords() (titleBag, textBag rank.Bag, fit *rank.Fit) {
	title, code, text, whole, pairs := tally{}, tally{}, tally{}, tally{}, tally{}
	read := func(weight float64, lines ...string) (all []string) {
		for _, line := range lines {
			terms := s.terms.of(line)
			all = append(all, terms...)
			text.add(weight, terms...)
			for token := range rank.Tokens(line) {
				whole.add(weight, rank.Identifier(token))
			}
		}
		return all
	}
	title.add(1, read(titleWeight, s.report.Title)...)
	read(codeWeight, s.report.Messages...)
	read(1, s.report.Prose...)
	code.add(1, read(codeWeight, s.report.Code...)...)
	pairs.add(titleWeight, joinedPairs(s.report.Title)...)
	for _, line := range s.report.Prose {
		pairs.add(1, joinedPairs(line)...)
	}

	titleBag, textBag = title.bag(), text.bag()
	byTitle, byText, byIdentifiers := s.Words.Fit(titleBag), s.Words.Fit(textBag), s.Words.Fit(whole.bag())
	setFit := func(clue Clue, fit *rank.Fit) { s.setShare(clue, &fit.Symbols, goodFit*fit.RareInSymbol) }
	setFileFit := func(clue Clue, fit *rank.Fit) { s.setShare(clue, &fit.Files, goodFit*fit.RareInFile) }
	setFit(titleWords, byTitle)
	setFit(textWords, byText)
	setFit(identifiers, byIdentifiers)
	setFit(codeWords, s.Words.Fit(code.bag()))
	setFit(wordPairs, s.Words.Fit(pairs.bag()))
	setFileFit(titleInFile, byTitle)
	setFileFit(textInFile, byText)
	setFileFit(identifiersInFile, byIdentifiers)
	s.setShare(titleInName, &byTitle.Names, byTitle.RareInSymbol)
	return titleBag, textBag, byText
}

// joinedPairs are the identifiers that neighbouring words could spell: base_manager for "the base manager".
func joinedPairs(line string) (terms []string) {
	previous := ""
	for token := range rank.Tokens(line) {
		if rank.IsFiller(token) {
			previous = ""
			continue
		}
		if previous != "" {
			terms = append(terms, rank.Identifier(previous+"_"+token))
			if singular, isPlural := strings.CutSuffix(token, "s"); isPlural {
				terms = append(terms, rank.Identifier(previous+"_"+singular))
			}
		}
		previous = token
	}
	return terms
}

// setRelative sets a clue to each score's share of the best among the sources.
func (s *search) setRelative(clue Clue, scores *rank.Scores) { s.setShare(clue, scores, 0) }

// setShare is setRelative with a least value for the best, so that a lone word in common is no full clue.
func (s *search) setShare(clue Clue, scores *rank.Scores, best float64) {
	for _, id := range scores.Nodes {
		if s.sources.has(id) {
			best = max(best, scores.Of(id))
		}
	}
	for _, id := range scores.Nodes {
		if s.sources.has(id) {
			s.clues[clue].Add(id, scores.Of(id)/best)
		}
	}
}

func (s *search) matchPaths(title, text rank.Bag) {
	var byText, byFolder rank.Scores
	for _, file := range s.sources.files {
		for i, term := range file.terms {
			rarity := s.sources.pathRarity[term]
			byText.Add(file.node, text[term]*rarity)
			if i >= file.nameTerms {
				byFolder.Add(file.node, title[term]*rarity)
			}
		}
	}
	s.setRelative(textInPath, &byText)
	s.setRelative(titleInFolder, &byFolder)
}
