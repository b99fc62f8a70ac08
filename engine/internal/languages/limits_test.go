package languages

import (
	"fmt"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func TestACutIsReported(t *testing.T) {
	const limit = 10_000
	for _, c := range []struct {
		path, line string
		keys, kept int
	}{
		{"a.properties", "key%d = 1", limit, limit},
		{"a.properties", "key%d = 1", limit + 1, limit},
		{"a.yaml", "key%d: 1", limit + 1, limit},
		{"a.toml", "key%d = 1", limit + 1, limit},
		{"a.css", ".class%d {}", limit + 1, limit},
		{"a.html", `<p id="a%d"></p>`, limit + 1, limit},
		{"a.md", "# Title %d", limit + 1, limit},
		{"locale/en/a.po", `msgid "text %d"`, 500, 500},
		{"a.pot", `msgid "text %d"`, 500, 500},
		{"locale/de/a.po", `msgid "text %d"`, 500, 5},
		{"locales/pt-BR.yml", "key%d: 1", 6, 5},
		{"locales/index.yml", "key%d: 1", 6, 6},
	} {
		var source strings.Builder
		for i := range c.keys {
			fmt.Fprintf(&source, c.line+"\n", i)
		}
		f, err := Catalog().Detect(c.path, source.String()).Facts(c.path, source.String())
		if err != nil {
			t.Fatal(err)
		}
		var want []graph.LineRange
		if c.kept < c.keys {
			want = []graph.LineRange{{Start: c.kept + 1, End: c.keys}}
		}
		if len(f.Defs)-1 != c.kept || fmt.Sprint(f.Gaps) != fmt.Sprint(want) || strings.HasPrefix(f.Partial, graph.PastLimit) != (want != nil) {
			t.Errorf("%s with %d keys gives %d, and is partial (%q) at %v", c.path, c.keys, len(f.Defs)-1, f.Partial, f.Gaps)
		}
	}
}

func TestAScannedFileSaysSo(t *testing.T) {
	for path, source := range map[string]string{
		"a.proto": "message A { optional group B = 1 { } \n int32 c = ; }",
		"a.yaml":  "a: [1\nb: 2",
		"a.lua":   "function a()\n b(]\nend",
	} {
		f, err := Catalog().Detect(path, source).Facts(path, source)
		if err != nil || f.Tier != graph.Outline || !strings.Contains(f.Partial, "scanner") || len(f.Defs) < 2 {
			t.Errorf("%s is in the %s tier with %d definitions, and partial is %q (%v)", path, f.Tier, len(f.Defs)-1, f.Partial, err)
		}
	}
}
