package c

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// FromSwift lets Swift name the classes of Objective-C, and the functions of C.
var FromSwift = &facts.Bridge{
	Family: Family, Via: "objc",
	Sees: func(s facts.Symbol) bool {
		d := s.Get()
		if d.Label.IsType() {
			return s.File.Language == "objective-c"
		}
		isSwiftsOwn := slices.Contains([]string{"print", "min", "max", "abs", "assert", "zip", "swap", "dump", "stride", "type"}, d.Name)
		return d.Label == graph.Function && s.File.Language != "cpp" && !isSwiftsOwn
	},
	Spells: func(name, selector string) bool { return isSelectorOf(selector, name) },
}

var toSwift = &facts.Bridge{
	Family: "swift", Via: "objc", Spells: isSelectorOf,
	Sees: func(s facts.Symbol) bool { return s.Get().Label == graph.Class || s.Get().Label == graph.Interface },
}

// OverBridge is Rules.Implicit for a language that sees the names of the other family with no import.
func OverBridge(facts.Env, string) []facts.Target { return []facts.Target{{Bridged: true}} }

var prepositions = []string{"With", "For", "To", "From", "At", "In", "By", "On", "Of", "Using", "After", "Before", "And"}

// isSelectorOf tells whether a selector such as "loadWithURL:done:" is a method that Swift calls by a name such as "load".
func isSelectorOf(selector, name string) bool {
	first, _, takesArguments := strings.Cut(selector, ":")
	label, starts := strings.CutPrefix(first, name)
	return starts && (label == "" || (takesArguments && slices.ContainsFunc(prepositions, func(word string) bool {
		rest, starts := strings.CutPrefix(label, word)
		return starts && (rest == "" || strings.ToUpper(rest[:1]) == rest[:1])
	})))
}
