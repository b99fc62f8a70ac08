package enginetest

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
)

// RunAround puts each piece of code at the %s of a file, in which a function "before" must still call one named "after".
func RunAround(t *testing.T, language *extract.Language, path, frame string, pieces map[string]string) {
	t.Helper()
	for name, piece := range pieces {
		t.Run(name, func(t *testing.T) {
			g, err := Build(extract.NewCatalog(language), map[string]string{path: fmt.Sprintf(frame, piece)})
			if err != nil {
				t.Fatal(err)
			}
			Check(t, g, "CALLS before -> after")
		})
	}
}

// HalfTyped indexes the fixtures' files as they might be in the middle of an edit: cut short, with a stretch
// removed, or with one repeated. Nothing may crash or hang.
func HalfTyped(t *testing.T, glob string, extensions []string, editsPerFile int, languages ...*extract.Language) {
	t.Helper()
	const longestStretch = 12
	catalog, random := extract.NewCatalog(languages...), rand.New(rand.NewPCG(1, 2))
	EachSource(t, glob, extensions, func(path, text string) {
		for i := range editsPerFile {
			start := random.IntN(len(text) + 1)
			end := min(len(text), start+1+random.IntN(longestStretch))
			edited := []string{text[:start], text[:start] + text[end:], text[:end] + text[start:]}[i%3]
			g, err := Build(catalog, map[string]string{path: edited})
			if err != nil {
				t.Fatal(err)
			}
			for _, state := range g.Files("") {
				if state.Failed() {
					t.Fatalf("%s was skipped (%s) as:\n%s", path, state.Skipped, edited)
				}
			}
		}
	})
}
