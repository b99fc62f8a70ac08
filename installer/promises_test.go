package installer

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// forms are files as people keep them. KEY stands for the first key on the way to our item.
var forms = map[string]map[agents.Format]string{
	"empty": {},
	"commented": {
		agents.JSON: "// mine\n{\n\t\"theme\": \"dark\", // night\n\t/* trust */ \"permissions\": {\"allow\": [\"x\",],},\n}\n",
		agents.TOML: "# mine\ntheme = 'dark' # night\n\n[permissions]\nallow = [\n  \"x\", # trust\n]\n",
		agents.YAML: "# mine\n---\nbase: &base\n    allow: [x]  # trust\n\ntheme: dark\npermissions:\n    <<: *base\n",
		agents.Text: "# Mine\n\ntheme is dark\n",
	},
	"saved on Windows": {
		agents.JSON: "\uFEFF{\r\n    \"theme\": \"dark\"\r\n}",
		agents.TOML: "\uFEFFtheme = \"dark\"\r\n[ui]\r\nsize = 1",
		agents.YAML: "\uFEFFtheme: dark\r\nKEY:\r\nui: 1",
		agents.Text: "\uFEFF# Mine\r\ntheme is dark",
	},
	"on one line": {
		agents.JSON: `{"theme":"dark","KEY":null}`,
		agents.TOML: `theme="dark"`,
		agents.YAML: `{theme: dark, KEY: ~}`,
		agents.Text: "theme is dark",
	},
}

// fill gives every file that we share with the user the given form.
func (m *machine) fill(items []agents.Item, form map[agents.Format]string) (files []string) {
	for _, item := range items {
		if item.Kind == agents.File || slices.Contains(files, item.File) {
			continue
		}
		content := form[agents.Format(strings.TrimSuffix(string(item.Format), "5"))]
		if len(item.Key) > 0 {
			content = strings.ReplaceAll(content, "KEY", item.Key[0])
		}
		m.write(item.File, content)
		files = append(files, item.File)
	}
	return files
}

func (m *machine) wantInstalled(items []agents.Item) {
	m.t.Helper()
	for _, item := range items {
		switch t := (task{claim: claim{Item: item}}); item.Kind {
		case agents.File, agents.Block:
			m.wantIn(strings.ReplaceAll(m.read(item.File), "\r\n", "\n"), item.Value)
		default:
			root := m.setting(item.File)
			paths := t.find(root)
			m.want(len(paths), 1)
			got, _ := edit.Lookup(root, paths[0])
			m.want(got, t.value())
		}
	}
}

func TestEverySurfaceComesBackToTheByte(t *testing.T) {
	for i, system := range systems {
		for name, form := range forms {
			if i > 0 && name != "saved on Windows" {
				continue
			}
			t.Run(system+"/"+name, func(t *testing.T) {
				t.Parallel()
				m := newMachine(t, system)
				ids, items := m.everyAgent()
				files := m.fill(items, form)
				before := m.tree()
				m.add(ids...)
				m.wantInstalled(items)
				for _, file := range files {
					if strings.Contains(form[agents.Text], "\r\n") {
						m.want(strings.Count(m.read(file), "\n"), strings.Count(m.read(file), "\r\n"))
					}
				}
				installed := m.tree()
				m.add(ids...)
				m.wantTree(m.tree(), installed)
				m.install(Options{SkipBinary: true})
				m.wantTree(m.tree().withoutState(), installed.withoutState())
				m.remove()
				m.wantTree(m.tree(), before)
			})
		}
	}
}

func TestEverySurfaceKeepsLaterEdits(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "linux")
	ids, items := m.everyAgent()
	files := m.fill(items, forms["commented"])
	edits := func(t tree) tree {
		for name, content := range t {
			t[name] = strings.ReplaceAll(content, "dark", "light")
		}
		return t
	}
	want := edits(m.tree())
	m.add(ids...)
	for _, file := range files {
		m.replace(file, "dark", "light")
	}
	// One at a time, so that shared files lose their owners in turn.
	for _, id := range ids {
		m.remove(id)
	}
	m.wantTree(m.tree().withoutState(), want)
}

func TestEverySurfaceComesBackWithoutAReceipt(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "linux")
	ids, items := m.everyAgent()
	m.add(ids...)
	m.must(os.RemoveAll(m.engine.DataDir))
	m.remove()
	for _, item := range items {
		if exists(item.File) {
			m.wantNotIn(m.read(item.File), "codebase-memory", agents.HookCommand)
		}
	}
}

func TestEverySurfaceKeepsKeysAddedToOurEntry(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "linux")
	ids, items := m.everyAgent()
	m.add(ids...)
	entryOf := func(item agents.Item) edit.Path {
		path, _, _ := task{claim: claim{Item: item}}.server(m.setting(item.File))
		return path
	}
	items = slices.DeleteFunc(items, func(item agents.Item) bool { return item.Part != agents.MCP })
	for _, item := range items {
		document, err := readDocument(item.File, item.Format)
		m.must(errors.Join(err, document.Set(entryOf(item).To("env"), `{"CBM_WORKERS": "2"}`)))
		m.write(item.File, string(document.Bytes()))
	}
	m.runFrom("/moved/" + program)
	m.add(ids...)
	for _, item := range items {
		m.want(launchOf(m.setting(item.File, entryOf(item)...)), launch{[]string{m.executable}, []string{"CBM_WORKERS=2"}})
	}
	for name, content := range m.tree().withoutState() {
		m.wantNotIn(name+"\n"+content, m.path("/download"))
	}
}

func TestEverySurfaceLeavesChangedFilesOfOursAlone(t *testing.T) {
	t.Parallel()
	m := newMachine(t, "linux")
	ids, items := m.everyAgent()
	m.add(ids...)
	items = slices.DeleteFunc(items, func(item agents.Item) bool { return item.Kind != agents.File })
	for _, item := range items {
		m.write(item.File, "my version\n")
	}
	for _, step := range []func(...string){m.add, m.remove} {
		m.said()
		step(ids...)
		said := m.said()
		for _, item := range items {
			m.want(m.read(item.File), "my version\n")
			m.wantIn(said, item.File+": you changed it")
		}
	}
}

func TestEverySurfaceLeavesBadFilesAlone(t *testing.T) {
	needsPOSIX(t)
	broken := map[agents.Format]string{agents.JSON: "{\n\"a\": 1\n\"b\": 2}", agents.TOML: "a = 1\n\n[b", agents.YAML: "a: 1\nb: 2\na: 3\n", agents.Text: "\xff\xfea\x00"}
	for problem, form := range map[string]map[agents.Format]string{`line [13]\b`: broken, "it is read-only": forms["commented"]} {
		t.Run(problem, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, "linux")
			ids, items := m.everyAgent()
			files := m.fill(items, form)
			for _, file := range files {
				if problem == "it is read-only" {
					m.must(os.Chmod(file, 0o444))
				}
			}
			m.must(os.Remove(m.path(".cursor/mcp.json")))
			before := m.tree()
			m.want(m.Add(t.Context(), Options{Agents: ids, With: []string{"mcp", "instructions", "hooks"}}), ErrIncomplete)
			m.want(m.setting(".cursor/mcp.json", "mcpServers", program, "command"), m.executable)
			said, after := m.said(), m.tree()
			for name, content := range before {
				m.want(after[name], content)
			}
			for _, file := range files {
				if file != m.path(".cursor/mcp.json") && !regexp.MustCompile(regexp.QuoteMeta(file)+": "+problem).MatchString(said) {
					t.Fatalf("%s is not reported with %s:\n%s", file, problem, said)
				}
			}
		})
	}
}

func TestEverySurfaceKeepsLinksAndModes(t *testing.T) {
	needsPOSIX(t)
	t.Parallel()
	m := newMachine(t, "linux")
	ids, items := m.everyAgent()
	files := m.fill(items, forms["commented"])
	for i, file := range files {
		target := m.path(fmt.Sprintf("dotfiles/%d%s", i, filepath.Ext(file)))
		m.mkdir("dotfiles")
		m.must(errors.Join(os.Rename(file, target), os.Chmod(target, 0o640)))
		relative, _ := filepath.Rel(filepath.Dir(file), target)
		m.link(relative, file)
	}
	before := m.tree()
	m.add(ids...)
	m.wantInstalled(items)
	for name, content := range m.tree() {
		if was, ok := before[name]; ok {
			m.want(content[:10], was[:10])
		}
	}
	m.remove()
	m.wantTree(m.tree(), before)
}

func TestEverySurfaceTakesAnAwkwardPathAsText(t *testing.T) {
	needsPOSIX(t)
	t.Parallel()
	m := newMachine(t, "linux")
	m.runFrom("/R&D café 测试/it's \"$HOME\" `id` $(id) \\n #;/" + program)
	m.write(m.executable, "#!/bin/sh\nprintf '%s' \"$1\"\n")
	ids, items := m.everyAgent()
	m.add(ids...)
	m.wantInstalled(items)
	// These two would split a string at its spaces.
	m.want(m.setting(".vibe/config.toml", "mcp_servers", 0, "command"), []any{m.executable})
	m.want(m.setting(".mcporter/mcporter.json", "mcpServers", program, "command"), []any{m.executable})
	lines := map[string]bool{}
	for _, item := range items {
		switch {
		case item.Part == agents.MCP:
			entry, _, _ := savedEntry(item)
			m.want(launchOf(entry).argv, []string{m.executable})
		case item.Executable:
			lines[item.Value] = true
		case item.Kind == agents.Hook && !strings.Contains(item.Value, "cbm-augment"):
			lines[handlersOf(decodeValue(item.Value), nil)[0].line()] = true
		case item.Part == agents.Hooks && item.Kind == agents.File:
			lines[stringAt(m.setting(item.File), "hooks", "sessionStart", 0, "bash")] = true
		case item.Kind == agents.File:
			m.wantWellFormed(item)
		}
	}
	for line := range lines {
		shell := exec.Command("/bin/sh", "-c", line)
		shell.Env = []string{}
		out, err := shell.CombinedOutput()
		m.want(fmt.Sprint(string(out), err), agents.HookCommand+"<nil>")
	}
	m.remove()
	for name, content := range m.tree() {
		if !strings.HasPrefix(name, "/") {
			m.wantNotIn(content, "测试")
		}
	}
}

// wantWellFormed parses a file of our own strictly, and checks that it grants nothing.
func (m *machine) wantWellFormed(item agents.Item) {
	m.t.Helper()
	var fields any
	switch parts := strings.SplitN(item.Value, "---\n", 3); {
	case strings.HasSuffix(item.File, ".json"):
		m.must(json.Unmarshal([]byte(item.Value), &fields))
	case strings.HasSuffix(item.File, ".toml"):
		fields = m.setting(item.File)
	case parts[0] == "":
		m.must(yaml.Unmarshal([]byte(parts[1]), &fields))
	default:
		return
	}
	if stringAt(fields, "description") == "" {
		m.t.Errorf("%s has no description", item.File)
	}
	m.wantNotIn(strings.ToLower(fmt.Sprint(fields)), "allow", "approv", "trust", "permissionmode")
	if denials, _ := edit.Lookup(fields, edit.Keys("permission")); denials == nil {
		m.wantNotIn(fmt.Sprint(fields), "delete_project")
	}
}

func BenchmarkInstallEverySurface(b *testing.B) {
	m := newMachine(b, "linux")
	ids, items := m.everyAgent()
	m.fill(items, forms["commented"])
	for b.Loop() {
		m.add(ids...)
		b.StopTimer()
		m.remove()
		b.StartTimer()
	}
	b.ReportMetric(float64(len(ids)), "agents")
}
