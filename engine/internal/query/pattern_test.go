package query

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func randomText(r *rand.Rand, parts []string, most int) string {
	var text strings.Builder
	for range 1 + r.IntN(most) {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

var (
	nameParts    = []string{"a", "A", "b", "B", "ab", "_", "é", "É"}
	patternParts = append([]string{".*", ".", "|", "^", "$", "(a|B)", "+", "?", "[ab]", "[Aa]", "(?i:b)", "(?-i:A)", "{2}"}, nameParts...)
)

func fileOfFunctions(path string, names []string) *graph.Unit {
	unit := &graph.Unit{Path: path}
	for i, name := range names {
		unit.Nodes = append(unit.Nodes, graph.Node{ID: graph.FileID(path).Child(name) + graph.ID(i), Label: graph.Function, Name: name, StartLine: i + 1, EndLine: i + 1})
	}
	return unit
}

func TestShortcutsAgreeWithTheRegexEngine(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	names := make([]string, 90)
	for i := range names {
		names[i] = randomText(r, nameParts, 4)
	}
	g := graphOf(t, fileOfFunctions("a", names[:30]), fileOfFunctions("b", names[30:60])).With(fileOfFunctions("b", names[60:]))
	live := slices.Concat(names[:30], names[60:])
	for range 3000 {
		expression, anyCase := randomText(r, patternParts, 5), r.IntN(2) == 0
		pattern, err := CompilePattern(expression, anyCase)
		if err != nil {
			continue
		}
		if anyCase {
			expression = "(?i)" + expression
		}
		regex, want := regexp.MustCompile(expression), []int(nil)
		for i, name := range live {
			if regex.MatchString(name) {
				want = append(want, i+1)
			}
		}
		if got := pattern.Lines(strings.Join(live, "\n")); !slices.Equal(got, want) {
			t.Fatalf("%q: lines %v, want %v", expression, got, want)
		}
		if _, total := Search(g, &Filter{Name: pattern}, 3); total != len(want) {
			t.Fatalf("%q: %d nodes, want %d", expression, total, len(want))
		}
	}
}

func TestLiteralLines(t *testing.T) {
	const text = "a.b a.b\naxb\n\na.b\nend"
	for needle, want := range map[string][]int{"a.b": {1, 4}, "end": {5}, "b\nend": {4}, "A.B": nil} {
		if got := Literal(needle).Lines(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", needle, got, want)
		}
	}
}

func TestFileFilter(t *testing.T) {
	files := []string{"main.go", "src/api/user.ts", "src/api/user_test.go", "app/[id]/page.tsx"}
	for pattern, want := range map[string]string{
		"*.go":          "main.go src/api/user_test.go",
		"api":           "src/api/user.ts src/api/user_test.go",
		`.\src\api`:     "src/api/user.ts src/api/user_test.go",
		"src/*":         "src/api/user.ts src/api/user_test.go",
		"*api*":         "src/api/user.ts src/api/user_test.go",
		"**/*.{ts,tsx}": "src/api/user.ts app/[id]/page.tsx",
		"app/[id]":      "app/[id]/page.tsx",
		"*.py":          "",
	} {
		accepts, err := FileFilter(pattern)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(slices.DeleteFunc(slices.Clone(files), func(f string) bool { return !accepts(f) }), " "); got != want {
			t.Errorf("%q: got %q, want %q", pattern, got, want)
		}
	}
	if _, err := FileFilter("src/[a"); err == nil {
		t.Error("an unclosed bracket was accepted")
	}
}
