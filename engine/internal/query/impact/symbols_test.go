package impact

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/golang"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/python"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func extractHere(_ context.Context, path, text string) (*facts.File, error) {
	return extract.NewCatalog(golang.Language, python.Language).Detect(path, text).Facts(path, text)
}

const goSample = `package p

import "fmt"

// Cart holds items.
type Cart struct {
	items []string
}

// Add adds.
func (c *Cart) Add(item string) {
	c.items = append(c.items, item)
	fmt.Println("added")
}

func one() int {
	return 1
}

func two() int {
	return 2
}
`

const pythonSample = `from a import helper

class Cart:
    """Holds items."""

    @cached(1)
    def total(self):
        def inner():
            return 1
        return inner() + helper()

    def clear(self):
        pass

setup()
`

func TestEditsTouchExactlyTheirSymbols(t *testing.T) {
	const one = "func one() int {\n\treturn 1\n}\n"
	for _, c := range []struct {
		name, sample string
		edits        []string
		want         string
	}{
		{"one line", goSample, []string{"return 2", "return 3"}, "modified two"},
		{"a line taken out", goSample, []string{"\tfmt.Println(\"added\")\n", "", "import \"fmt\"\n", ""}, "modified Cart.Add"},
		{"a doc comment", goSample, []string{"Add adds", "Add appends"}, "cosmetic Cart.Add"},
		{"a parameter", goSample, []string{"two()", "two(n int)"}, "signature two"},
		{"a field", goSample, []string{"items []string", "items []string\n\towner string"}, "modified Cart, added Cart.owner"},
		{"a new function with a comment", goSample, []string{"func one", "// zero is 0.\nfunc zero() bool { return false }\n\nfunc one"}, "added zero"},
		{"a deletion", goSample, []string{one, ""}, "deleted one"},
		{"a rename", goSample, []string{"func one", "func uno"}, "renamed uno"},
		{"a replacement", goSample, []string{one, "func other() int {\n\treturn 7\n}\n"}, "deleted one, added other"},
		{"a new order and blank lines", goSample, []string{one, "\n\n", "// Cart holds", one + "\n// Cart holds"}, ""},
		{"a method leaves its class alone", pythonSample, []string{"pass", "return None"}, "modified Cart.clear"},
		{"a new method", pythonSample, []string{"    def clear", "    def size(self):\n        return 0\n\n    def clear"}, "added Cart.size"},
		{"an inner function", pythonSample, []string{"return 1", "return 2"}, "modified Cart.total.inner"},
		{"a decorator", pythonSample, []string{"@cached", "@property"}, "modified Cart.total"},
		{"a class's own line", pythonSample, []string{"Holds", "Keeps"}, "cosmetic Cart"},
		{"a reflowed signature", goSample, []string{"Add(item string)", "Add(\n\titem string,\n)"}, "cosmetic Cart.Add"},
		{"a reflowed decorator", pythonSample, []string{"@cached(1)", "@cached(\n        1,\n    )"}, "cosmetic Cart.total"},
		{"a reflowed import", pythonSample, []string{"import helper", "import (\n    helper,\n)"}, ""},
		{"a name from elsewhere, with other edits", pythonSample, []string{"from a", "from b", "pass", "return"}, "modified f, modified Cart.clear"},
		{"an import that is still used, with other edits", pythonSample, []string{"from a import helper", "", "pass", "return"}, "modified f, modified Cart.clear"},
		{"an import for its effect, with other edits", pythonSample, []string{"import helper", "import helper\nimport hooks", "pass", "return"}, "modified f, modified Cart.clear"},
		{"an import with its use", pythonSample, []string{"import helper", "import helper\nimport os", "pass", "os.sync()"}, "modified Cart.clear"},
		{"a driver, with other edits", goSample, []string{"import \"fmt\"", "import \"fmt\"\nimport _ \"pq\"", "return 2", "return 3"}, "modified f, modified two"},
		{"top-level code", pythonSample, []string{"setup()", "setup(1)"}, "modified f"},
		{"only an import", pythonSample, []string{"from a", "from b"}, "modified f"},
	} {
		file := File{Path: map[string]string{goSample: "f.go", pythonSample: "f.py"}[c.sample], before: decoded("a", []byte(c.sample))}
		file.after = decoded("a", []byte(strings.ReplaceAll(strings.NewReplacer(c.edits...).Replace(c.sample), "\n", "\r\n")))
		changes, compared, err := changedSymbols(t.Context(), []File{file}, extractHere)
		var got []string
		for _, each := range changes {
			got = append(got, fmt.Sprint(each.kind, " ", each.latest().localName()))
		}
		if err != nil || compared[file.Path].problem != "" || strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, %v, %v; want %q", c.name, got, compared, err, c.want)
		}
	}
}

func TestPairingPrefersTheLikest(t *testing.T) {
	lines := func(text string) []uint64 { return hashLines(strings.Fields(text), "") }
	var got []string
	for from, to := range pairBySharedLines([]string{"a b c d", "a b c x", "p q"}, []string{"a b c x y", "a b c d", "p r"}, lines, 0.5) {
		got = append(got, from+" -> "+to)
	}
	if want := []string{"a b c d -> a b c d", "a b c x -> a b c x y"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
