package frameworks_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/frameworks"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/reference/services.md")

func TestMarkers(t *testing.T) { enginetest.Run(t, "*/testdata/*.txtar", languages.Catalog().All()...) }

func TestDocsListTheFrameworks(t *testing.T) {
	const page, start, end = "../../../../docs/reference/services.md", "<!-- generated: frameworks -->\n", "<!-- end -->"
	var keys []string
	families := map[string][]string{}
	for _, f := range frameworks.All() {
		key := fmt.Sprintf("| %s | %s |", f.Kind, f.Name)
		if families[key] == nil {
			keys = append(keys, key)
		}
		if !slices.Contains(families[key], f.Family) {
			families[key] = append(families[key], f.Family)
		}
	}
	table := "| Kind | Library | Language families |\n|---|---|---|\n"
	for _, key := range keys {
		table += fmt.Sprintf("%s %s |\n", key, strings.Join(families[key], ", "))
	}
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(data), start)
	current, after, _ := strings.Cut(rest, end)
	if *update {
		if err := os.WriteFile(page, []byte(before+start+table+end+after), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if current != table {
		t.Error("docs/reference/services.md is out of date; run this test with -update")
	}
}
