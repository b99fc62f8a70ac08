package tools

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestSchemaSnapshots(t *testing.T) {
	for _, tool := range All() {
		var schema bytes.Buffer
		if err := json.Indent(&schema, tool.InputSchema(), "", "  "); err != nil {
			t.Fatal(err)
		}
		golden(t, filepath.Join("testdata", "schemas", tool.Name+".json"), append(schema.Bytes(), '\n'))
	}
}

func TestEveryToolFollowsTheRules(t *testing.T) {
	snakeCase := regexp.MustCompile(`^[a-z]+(_[a-z]+)*$`)
	for _, tool := range All() {
		if !snakeCase.MatchString(tool.Name) || tool.Description == "" || tool.Profiles == nil {
			t.Errorf("%s needs a name in snake case, a description and a profile", tool.Name)
		}
		if tool.Effect != Reads && (slices.Contains(tool.Profiles, Analysis) || slices.Contains(tool.Profiles, Scout)) {
			t.Errorf("%s writes, but is in a read-only profile", tool.Name)
		}
		if slices.Contains(tool.Profiles, Scout) && !slices.Contains(tool.Profiles, Analysis) {
			t.Errorf("%s is in the scout profile, but not in analysis", tool.Name)
		}
		for _, p := range tool.Params() {
			if !snakeCase.MatchString(p.Name) || p.Kind == "" || p.Help == "" {
				t.Errorf("%s.%s needs a name in snake case, a supported type and help", tool.Name, p.Name)
			}
			if _, err := p.convert(p.Default); p.Default != "" && err != nil {
				t.Errorf("%s.%s: its default is refused: %v", tool.Name, p.Name, err)
			}
		}
	}
}

// An argument that no golden answer uses could have no effect, and nothing would show it.
func TestEveryListedArgumentIsInAGoldenAnswer(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "answers", "*.txtar"))
	calls := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if words := strings.Fields(line); strings.HasPrefix(line, "-- > ") {
				calls[words[2]] += line
			}
		}
	}
	for _, tool := range All() {
		for _, p := range tool.Params() {
			if !p.Hidden && p.Name != "project" && !strings.Contains(calls[tool.Name], `"`+p.Name+`":`) {
				t.Errorf("no call of %s in testdata/answers passes %s", tool.Name, p.Name)
			}
		}
	}
}

func TestManualIsCurrent(t *testing.T) {
	path := filepath.Join("..", "..", "..", "docs", "reference", "tools.md")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	const marker = "<!-- The rest is generated: go test ./engine/internal/tools -update -->\n"
	introduction, _, _ := strings.Cut(string(page), marker)
	golden(t, path, []byte(introduction+marker+reference()))
}

func reference() string {
	var page strings.Builder
	page.WriteString("\n## Profiles\n\n| Tool | Effect | default | analysis | scout | context |\n|---|---|---|---|---|---|\n")
	for _, tool := range All() {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s |", tool.Name, [...]string{"reads", "adds", "can overwrite or delete"}[tool.Effect])
		for _, profile := range []Profile{Default, Analysis, Scout, Context} {
			if slices.Contains(tool.Profiles, profile) {
				page.WriteString(" yes")
			}
			page.WriteString(" |")
		}
		page.WriteString("\n")
	}
	for _, tool := range All() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", tool.Name, strings.TrimSpace(tool.Description+" "+tool.Details))
		heading := "\n| Argument | Type | Default | Meaning |\n|---|---|---|---|\n"
		for _, p := range tool.Params() {
			if p.Name != formatParam.Name && p.Name != maxBytesParam.Name && p.Help != projectHelp {
				fmt.Fprintf(&page, "%s| `%s` | %s | %s | %s |\n", heading, p.Name, p.Kind, p.Default, strings.NewReplacer("|", `\|`, "*", `\*`).Replace(p.Explanation()))
				heading = ""
			}
		}
	}
	return page.String()
}
