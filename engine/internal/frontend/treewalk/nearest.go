package treewalk

import (
	"math"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// Nearest is a Rules.Prefer for a repository whose modules, samples or platforms each define something of one
// full name: a file gets the one with which it shares the most folders. Overloads are not rivals.
func Nearest(_ facts.Env, from string, candidates []facts.Symbol) []facts.Symbol {
	most := map[string]int{}
	for _, candidate := range candidates {
		key := shape(candidate)
		most[key] = max(most[key], nearness(from, candidate.File.Path))
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(s facts.Symbol) bool { return nearness(from, s.File.Path) < most[shape(s)] })
}

// shape is the same for definitions of one name that cannot be compiled together.
func shape(s facts.Symbol) string {
	d := &s.File.Defs[s.Def]
	if d.Label.IsType() {
		return ""
	}
	parts := []string{d.Label.String(), spelling(s.File, d.Owner)}
	for _, p := range s.File.ParamsOf(d) {
		parts = append(parts, p.Name, spelling(s.File, p.Type))
	}
	return strings.Join(parts, " ")
}

func spelling(f *facts.File, typ facts.ExprID) string {
	text := f.BaseName(typ)
	for _, argument := range f.List(f.Exprs[typ].Args) {
		text += "," + f.BaseName(argument)
	}
	return text
}

// nearness puts a file's own definitions before those of its folder.
func nearness(from, file string) int {
	if from == file {
		return math.MaxInt
	}
	return extract.SharedFolders(from, file)
}
