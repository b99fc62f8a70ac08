package localize

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

const (
	maxNames = 600
	// A symbol is this much likelier to be meant when the name before the dot fits it, and when its type is named anywhere.
	qualifiedOdds, ownerNamedOdds = 30, 8
	valueOdds                     = 0.3
	maxBases                      = 40
)

// mention is a name in a report, with the names that were written before it, as a.b is before c in a.b.c.
type mention struct {
	name, qualifier string
	clue            Clue
}

// chainPattern ends a name where letters without case begin, as Chinese and Japanese put no space around one.
var chainPattern = sync.OnceValue(func() *regexp.Regexp {
	const name = `[\p{Lu}\p{Ll}_$][\p{Lu}\p{Ll}\d_$]*`
	return regexp.MustCompile(name + `(?:(?:\.|::|#|->)` + name + `)*|\p{Lo}+`)
})

func splitChain(chain string) []string {
	return strings.FieldsFunc(chain, func(r rune) bool { return strings.ContainsRune(".:#->", r) })
}

// mentions lists each name once for each part of the report. In prose, a plain word is no name.
func (r *Report) mentions() (found []mention) {
	seen := map[mention]bool{}
	read := func(clue Clue, lines ...string) {
		for _, line := range lines {
			for _, at := range chainPattern().FindAllStringIndex(line, -1) {
				parts, clue := splitChain(line[at[0]:at[1]]), clue
				if len(parts) == 1 && clue != namedInCode && !standsOut(line, at[0], at[1]) {
					if clue != namedInTitle || rank.IsFiller(parts[0]) {
						continue
					}
					clue = wordInTitle
				}
				for i, name := range parts {
					m := mention{name, strings.Join(parts[:i], "."), clue}
					if len(name) > 1 && !seen[m] && len(found) < maxNames {
						seen[m], found = true, append(found, m)
					}
				}
			}
		}
	}
	read(namedInTitle, r.Title)
	read(namedInProse, r.Prose...)
	read(namedInCode, r.Code...)
	return found
}

// standsOut tells whether a word of a sentence is written as a name is.
func standsOut(line string, start, end int) bool {
	word, before := line[start:end], strings.TrimSpace(line[:start])
	startsSentence := before == "" || strings.ContainsAny(before[len(before)-1:], ".!?:]")
	return strings.HasPrefix(line[end:], "(") || strings.HasSuffix(line[:start], "`") || strings.HasSuffix(line[:start], ".") ||
		strings.Contains(word, "_") || strings.ContainsFunc(word[1:], unicode.IsUpper) || (!startsSentence && strings.ContainsFunc(word, unicode.IsUpper))
}

// matchNames shares each name among the symbols that have it, by what else the report names.
func (s *search) matchNames() {
	mentions := s.report.mentions()
	// lineages has, for each type's name in the report, the names of that type and of its bases.
	lineages, owners := map[string][]string{}, map[string]bool{}
	for _, m := range mentions {
		if _, known := lineages[m.name]; !known {
			lineages[m.name] = s.lineage(m.name)
		}
		for _, name := range lineages[m.name] {
			owners[name] = true
		}
	}
	for _, m := range mentions {
		s.matchModule(m)
		meanings := s.named(m.name)
		odds, total := make([]float64, len(meanings)), 0.0
		before := m.qualifier[strings.LastIndexByte(m.qualifier, '.')+1:]
		for i, id := range meanings {
			outer := strings.Split(s.g.Qualifier(id), ".")
			owner := outer[len(outer)-1]
			switch {
			case before != "" && (slices.Contains(outer, before) || slices.Contains(lineages[before], owner)):
				odds[i] = qualifiedOdds
			case owners[owner]:
				odds[i] = ownerNamedOdds
			default:
				odds[i] = 1
			}
			if label := s.g.Label(id); !label.IsCallable() && !label.IsType() {
				odds[i] *= valueOdds
			}
			total += odds[i]
		}
		for i, id := range meanings {
			s.name(m.clue, id, odds[i]/max(total, 1))
		}
	}
}

// namingClues are the clues that a report's names give, with how surely each points at the fault.
var namingClues = []struct {
	clue   Clue
	weight float64
}{{namedInTitle, 1}, {namedInProse, 0.6}, {wordInTitle, 0.4}, {namedInCode, 0.3}}

func (s *search) allNamed() *rank.Scores {
	named := new(rank.Scores)
	for _, naming := range namingClues {
		for _, id := range s.clues[naming.clue].Nodes {
			named.Add(id, naming.weight*s.clues[naming.clue].Of(id))
		}
	}
	return named
}

func (s *search) named(name string) []snapshot.NodeID {
	return slices.DeleteFunc(s.g.Named(name), func(id snapshot.NodeID) bool {
		return !s.sources.has(id) || s.g.Label(id).IsContainer() || (s.g.Flags(id).Has(graph.Constructor) && name == ownerName(s.g, id))
	})
}

func ownerName(g *snapshot.Graph, id snapshot.NodeID) string {
	qualifier := g.Qualifier(id)
	return qualifier[strings.LastIndexByte(qualifier, '.')+1:]
}

// name credits a symbol. What every program uses is in every example, so it tells less.
func (s *search) name(clue Clue, id snapshot.NodeID, share float64) {
	const slightShare, manyUsers = 0.02, 10
	if share < slightShare {
		return
	}
	if clue != namedInTitle {
		share /= math.Log2(2 + float64(s.users(id))/manyUsers)
	}
	s.clues[clue].Raise(id, share)
}

func (s *search) users(id snapshot.NodeID) int {
	count, known := s.userCounts[id]
	if !known {
		for range s.g.In(id, snapshot.Types(graph.Calls, graph.CallReference, graph.Inherits)) {
			count++
		}
		s.userCounts[id] = count
	}
	return count
}

func (s *search) lineage(name string) (names []string) {
	types := slices.DeleteFunc(s.named(name), func(id snapshot.NodeID) bool { return !s.g.Label(id).IsType() })
	for i := 0; i < min(len(types), maxBases); i++ {
		names = append(names, s.g.Name(types[i]))
		for _, base := range s.neighbours(types[i], snapshot.Types(graph.Inherits, graph.Implements), false) {
			if !slices.Contains(types, base) {
				types = append(types, base)
			}
		}
	}
	return names
}

// matchModule reads a.b.c as the file a/b/c.
func (s *search) matchModule(m mention) {
	if m.qualifier == "" {
		return
	}
	written := "/" + strings.ReplaceAll(m.qualifier, ".", "/") + "/" + m.name
	for _, file := range s.sources.byStem[m.name] {
		// A package's front file only passes names on.
		if strings.HasSuffix("/"+importPath(file.path), written) && strings.Contains(file.path, m.name+".") {
			s.clues[moduleNamed].Raise(file.node, 1)
		}
	}
}
