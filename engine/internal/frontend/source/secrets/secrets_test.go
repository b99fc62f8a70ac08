package secrets

import (
	"encoding/json"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"
	"unicode/utf8"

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
	f.Fuzz(changesOnlyWhatItReports)
}

func TestScrambledTextKeepsItsShape(t *testing.T) {
	files, random := cases(t), rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := ""
		for range 1 + random.IntN(4) {
			whole := unmark.Replace(string(files[random.IntN(len(files))].Data))
			start := random.IntN(len(whole))
			text += whole[start:min(len(whole), start+random.IntN(120))]
		}
		changesOnlyWhatItReports(t, files[random.IntN(len(files))].Name, text)
	}
}

func changesOnlyWhatItReports(t *testing.T, path, text string) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%s with %q: %v\n%s", path, text, fault, debug.Stack())
		}
	}()
	masked, hidden := Mask(path, text)
	if len(masked) != len(text) || strings.Count(masked, "\n") != strings.Count(text, "\n") {
		t.Fatalf("%s: %q became %q", path, text, masked)
	}
	if utf8.ValidString(text) && !utf8.ValidString(masked) {
		t.Fatalf("%s: %q became %q, which is not UTF-8", path, text, masked)
	}
	at := 0
	for _, span := range append(hidden, Span{len(text), len(text)}) {
		if masked[at:span.Start] != text[at:span.Start] {
			t.Fatalf("%s: %q became %q, with only %v hidden", path, text, masked, hidden)
		}
		at = span.End
	}
}
