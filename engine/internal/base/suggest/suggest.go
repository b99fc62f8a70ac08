// Package suggest finds close matches for a mistyped name.
package suggest

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxSuggestions = 5
	// A word shorter than this is part of too many others to suggest them.
	minPartLength = 4
)

// Closest returns the few candidates that are a typo away from word, or hold it, best first.
func Closest(word string, candidates []string) []string {
	word = strings.ToLower(word)
	allowed := min(3, 1+len(word)/4)
	distances := map[string]int{}
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		gap := max(len(lower)-len(word), len(word)-len(lower))
		if len(word) >= minPartLength && strings.Contains(lower, word) {
			distances[candidate] = gap
		} else if gap <= allowed {
			if distance := levenshtein.ComputeDistance(word, lower); distance <= allowed {
				distances[candidate] = distance
			}
		}
	}
	matches := slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(cmp.Compare(distances[a], distances[b]), strings.Compare(a, b))
	})
	return matches[:min(len(matches), maxSuggestions)]
}
