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
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/reference/services.md")

func TestMarkers(t *testing.T) { enginetest.Run(t, "*/testdata/*.txtar", languages.Catalog().All()...) }

func TestDocsListTheFrameworks(t *testing.T) {
	const page, start, end = "../../../../docs/reference/services.md", "<!-- generated: frameworks -->\n", "<!-- end -->"
	var kinds []scan.Kind
	names := map[scan.Kind][]string{}
	for _, f := range frameworks.All() {
		if names[f.Kind] == nil {
			kinds = append(kinds, f.Kind)
		}
		if !slices.Contains(names[f.Kind], f.Name) {
			names[f.Kind] = append(names[f.Kind], f.Name)
		}
	}
	table := "| Kind | Libraries |\n|---|---|\n"
	for _, kind := range kinds {
		table += fmt.Sprintf("| %s | %s |\n", kind, strings.Join(names[kind], "; "))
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
