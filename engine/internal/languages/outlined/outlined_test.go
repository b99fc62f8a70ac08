package outlined

import (
	"bytes"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func TestFixtures(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", All()...) }

// sample is the first file of a language's fixture that is in that language.
func sample(t testing.TB, language *extract.Language) txtar.File {
	archive, err := txtar.ParseFile(filepath.Join("testdata", language.Name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		if catalog().Detect(file.Name, string(file.Data)) == language {
			return file
		}
	}
	t.Fatalf("no file of the fixture is detected as %s", language.Name)
	return txtar.File{}
}

var catalog = sync.OnceValue(func() *extract.Catalog { return extract.NewCatalog(All()...) })

// checkRanges holds whatever the input: every definition lies within the file, and the facts can be stored.
func checkRanges(t *testing.T, language *extract.Language, path, source string) {
	f, err := language.Facts(path, source)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Count(source, "\n") + 1
	for i, detail := range f.Details {
		if detail.StartLine < 1 || detail.EndLine < detail.StartLine || detail.EndLine > lines || !utf8.ValidString(f.Defs[i].Name) {
			t.Fatalf("%s: %q is at lines %d-%d of %d in %q", language.Name, f.Defs[i].Name, detail.StartLine, detail.EndLine, lines, source)
		}
	}
	if _, err := facts.Decode(string(f.Encode())); err != nil {
		t.Fatalf("%s: %v", language.Name, err)
	}
}

// A file is indexed while it is being typed, so it may break off anywhere or lack any part.
func TestUnfinishedFiles(t *testing.T) {
	for _, language := range All() {
		file := sample(t, language)
		for cut := range string(file.Data) {
			checkRanges(t, language, file.Name, string(file.Data[:cut]))
			checkRanges(t, language, file.Name, string(file.Data[cut:]))
		}
	}
}

func TestDataFormatsKeepNoValues(t *testing.T) {
	const secret = "hunter2"
	for path, source := range map[string]string{
		".env":           "# was hunter2\nA=hunter2\nB=\"x\nhunter2=\n\"\nexport C='hunter2'",
		"a.json":         `{"a": "hunter2", "b": ["hunter2"], "c": {"hunter2": 1}}`,
		"a.ini":          "[a]\n; hunter2\nb = hunter2\nc: hunter2",
		"a.properties":   "a=hunter2\nb=x\\\n  hunter2=1",
		"a.xml":          `<a password="hunter2">hunter2</a>`,
		"a.service":      "[Service]\nEnvironment=hunter2=1",
		"reference.conf": `a = "hunter2"`,
	} {
		f, err := catalog().Detect(path, source).Facts(path, source)
		if err != nil || len(f.Defs) < 2 || bytes.Contains(f.Encode(), []byte(secret)) {
			t.Errorf("%s gives no keys, or keeps a value: %q, %v", path, f.Encode(), err)
		}
	}
}

func FuzzScanner(f *testing.F) {
	for i, language := range All() {
		f.Add(uint8(i), string(sample(f, language).Data))
	}
	f.Fuzz(func(t *testing.T, index uint8, source string) {
		language := All()[int(index)%len(All())]
		checkRanges(t, language, "a"+strings.Join(language.Extensions[:min(len(language.Extensions), 1)], ""), strings.ToValidUTF8(source, ""))
	})
}
