package yamlkeys

import (
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/dart"
)

func TestFixtures(t *testing.T) {
	enginetest.Run(t, "testdata/*.txtar", Language, Pubspec, dart.Language)
}

func TestTheScannerAgreesWithTheParser(t *testing.T) {
	value := rapid.OneOf(
		rapid.StringMatching(`[a-c:#\n -]{0,20}`).AsAny(),
		rapid.SliceOf(rapid.StringMatching(`[a-c: ]{0,6}`)).AsAny(),
		rapid.MapOf(rapid.StringMatching(`[a-c]{1,3}`), rapid.Int()).AsAny(),
	)
	rapid.Check(t, func(t *rapid.T) {
		document := rapid.MapOf(rapid.StringMatching(`[a-c1][a-c.:/ -]{0,6}[a-c]`), value).Draw(t, "document")
		source, err := yaml.Marshal(document)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := parse(string(source))
		if scanned := scan(strings.Split(string(source), "\n")); err != nil || len(parsed) != len(document) || !slices.Equal(scanned, parsed) {
			t.Fatalf("scanned %v, and parsed %v (%v) in\n%s", scanned, parsed, err, source)
		}
	})
}

func FuzzKeys(f *testing.F) {
	f.Add("a: 1\n'b': |\n  c: 2\n---\n\"")
	f.Fuzz(func(t *testing.T, source string) {
		if file, err := Language.Facts("a.yaml", source); err != nil || len(file.Defs) > len(source)+1 {
			t.Fatalf("more keys than bytes, or %v", err)
		}
	})
}
