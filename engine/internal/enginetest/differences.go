package enginetest

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// FactsBy extracts a file of a language by a given walk, in place of the language's own.
func FactsBy(language *extract.Language, path, source string, walk func(*extract.Builder)) *facts.File {
	stand := extract.Language{Name: language.Name, Rules: language.Rules, Extract: func(b *extract.Builder, _ string) error {
		walk(b)
		return nil
	}}
	f, _ := stand.Facts(path, source)
	return f
}

// Difference describes the first thing on which two extractions of one file disagree; it is empty when they agree.
// Where definitions end is left out, as parsers differ on whether a trailing comment belongs to one.
func Difference(got, want *facts.File) string {
	a, b := describeFacts(got), describeFacts(want)
	for i := range max(len(a), len(b)) {
		if left, right := strings.Join(a[min(i, len(a)):min(i+1, len(a))], ""), strings.Join(b[min(i, len(b)):min(i+1, len(b))], ""); left != right {
			return fmt.Sprintf("got %s, want %s", left, right)
		}
	}
	if len(facts.ChangedKeys(got, want)) > 0 {
		return "what other files can see differs"
	}
	return ""
}

func describeFacts(f *facts.File) (lines []string) {
	for _, ref := range f.Refs {
		lines = append(lines, fmt.Sprintf("line %d: use %d of %s by %s", ref.Line, ref.Kind, f.Render(ref.Expr), f.Defs[ref.From].Name))
	}
	for i, d := range f.Defs {
		if !d.Traits.Has(facts.Hidden) {
			lines = append(lines, fmt.Sprintf("line %d: %s %s %q", f.Details[i].StartLine, d.Label, d.Name, f.Details[i].Props))
		}
	}
	for i, e := range f.Exprs {
		lines = append(lines, fmt.Sprintf("%s, which is %+v", f.Render(facts.ExprID(i)), e))
	}
	return lines
}

// CorpusVariable names a folder of real code for differential tests to read as well as their fixtures.
const CorpusVariable = "CBM_TEST_CORPUS"

// EachSource visits the files with some extensions in the fixtures that a glob matches, and in the corpus if there is one.
func EachSource(tb testing.TB, glob string, extensions []string, visit func(path, text string)) {
	tb.Helper()
	wanted := func(name string) bool { return slices.Contains(extensions, path.Ext(name)) }
	for _, file := range fixtureFiles(tb, glob) {
		if wanted(file.Name) {
			visit(file.Name, string(file.Data))
		}
	}
	if os.Getenv(CorpusVariable) == "" {
		return
	}
	corpus := os.DirFS(os.Getenv(CorpusVariable))
	err := fs.WalkDir(corpus, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !wanted(name) {
			return err
		}
		data, err := fs.ReadFile(corpus, name)
		if text, isText := source.Decode(data); isText {
			visit(name, text)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
}

func fixtureFiles(tb testing.TB, glob string) (files []txtar.File) {
	paths, err := filepath.Glob(glob)
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no fixtures match %s", glob)
	}
	for _, name := range paths {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		files = append(files, archive.Files...)
	}
	return files
}
