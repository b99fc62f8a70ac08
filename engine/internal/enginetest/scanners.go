package enginetest

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// SourcesIn returns the text of every file in the fixtures that a glob matches.
func SourcesIn(t testing.TB, glob string) (sources []string) {
	t.Helper()
	paths, err := filepath.Glob(glob)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures match %s", glob)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, slices.Sorted(maps.Values(Sources(archive)))...)
	}
	return sources
}

// Fuzz holds a front end to giving facts, with lines inside the file, for any text. The fixtures are its seeds.
func Fuzz(f *testing.F, glob string, language *extract.Language) {
	for _, source := range SourcesIn(f, glob) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if !utf8.ValidString(source) {
			t.Skip()
		}
		file, lines := extracted(t, language, source), strings.Count(source, "\n")+1
		for i, detail := range file.Details {
			if !file.Defs[i].Traits.Has(facts.Hidden) && (detail.StartLine < 1 || detail.EndLine > lines) {
				t.Errorf("%s is at %d-%d of %d lines", file.Defs[i].Name, detail.StartLine, detail.EndLine, lines)
			}
		}
	})
}

// Repeat gives a front end each piece many times over, inside each pair of surroundings, with its brackets left open
// and with them closed. The facts must grow no faster than the text.
func Repeat(t *testing.T, language *extract.Language, pieces []string, surroundings [][2]string) {
	const times, bytesPerByte = 10_000, 100
	for _, piece := range pieces {
		for _, around := range surroundings {
			for _, closers := range slices.Compact([]string{"", closersOf(piece)}) {
				source := around[0] + strings.Repeat(piece, times) + strings.Repeat(closers, times) + around[1]
				if size := len(extracted(t, language, source).Encode()); size > bytesPerByte*len(source) {
					t.Errorf("%q in %q: %d bytes of facts from %d of source", piece, around, size, len(source))
				}
			}
		}
	}
}

func closersOf(piece string) (closers string) {
	for _, c := range piece {
		if at := strings.IndexRune("([{", c); at >= 0 {
			closers = ")]}"[at:at+1] + closers
		} else if strings.ContainsRune(")]}", c) {
			closers = closers[1:]
		}
	}
	return closers
}

func extracted(t *testing.T, language *extract.Language, source string) *facts.File {
	t.Helper()
	file, err := language.Facts("sample"+language.Extensions[0], source)
	if err != nil {
		t.Fatal(err)
	}
	return file
}
