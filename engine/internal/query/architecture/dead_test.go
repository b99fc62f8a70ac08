package architecture

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/references"
)

// The fixture's comment lists every symbol that is unused. All its others are alive, each for its own reason.
func TestOnlyDeadCodeIsUnused(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/unused.txtar")
	if err != nil {
		t.Fatal(err)
	}
	sources := enginetest.Sources(archive)
	g, err := enginetest.Build(languages.Catalog(), sources)
	if err != nil {
		t.Fatal(err)
	}
	read := func(path string) (string, bool, error) { return sources[path], true, nil }
	finder := &references.Finder{Graph: g, Read: read, Catalog: languages.Catalog()}
	var got []string
	for _, exported := range []bool{false, true} {
		unused, err := newScope(g, "").Unused(t.Context(), finder, exported)
		if err != nil {
			t.Fatal(err)
		}
		for _, id := range unused {
			got = append(got, g.Name(id))
		}
	}
	want := strings.Fields(string(archive.Comment))
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("unused are %v, want %v", got, want)
	}
}
