package secrets

import (
	"encoding/json"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func cases(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/cases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

var unmark = strings.NewReplacer("«", "", "»", "", "§", "")

func TestWhatIsHidden(t *testing.T) {
	for _, file := range cases(t) {
		text := unmark.Replace(string(file.Data))
		masked, hidden := Mask(file.Name, text)
		var got strings.Builder
		at := 0
		for _, span := range hidden {
			got.WriteString(masked[at:span.Start] + "«" + text[span.Start:span.End] + "»")
			at = span.End
		}
		wanted := strings.Split(strings.ReplaceAll(string(file.Data), "§", ""), "\n")
		for i, line := range strings.Split(got.String()+masked[at:], "\n") {
			if line != wanted[i] {
				t.Errorf("%s:\n got %s\nwant %s", file.Name, line, wanted[i])
			}
		}
		if json.Valid([]byte(text)) && !json.Valid([]byte(masked)) {
			t.Errorf("%s no longer parses: %s", file.Name, masked)
		}
	}
}

func TestAMaskShowsNothingOfTheValue(t *testing.T) {
	got, _ := Mask("a.yaml", "password: abcdefghijkl\ntoken: abc\n")
	if want := "password: REDACTED____\ntoken: XXX\n"; got != want {
		t.Errorf("got %q", got)
	}
}

func FuzzMask(f *testing.F) {
	for _, file := range cases(f) {
		f.Add(file.Name, unmark.Replace(string(file.Data)))
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		masked, hidden := Mask(path, text)
		if len(masked) != len(text) || strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Fatalf("%q became %q", text, masked)
		}
		at := 0
		for _, span := range append(hidden, Span{len(text), len(text)}) {
			if masked[at:span.Start] != text[at:span.Start] {
				t.Fatalf("%q became %q, with only %v hidden", text, masked, hidden)
			}
			at = span.End
		}
	})
}
