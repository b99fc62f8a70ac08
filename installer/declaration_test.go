package installer

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

const userSetup = ".config/" + program + "/setup.json"

const everyKey = `{
  "$schema": "x", "clients": ["cursor", "kiro", "visual-studio"], "with": ["mcp"], "command": "codebase-memory-mcp", "via": "", "version": "1.0.0",
  "url": "", "args": ["--profile"], "env": {"A": "b"}, "tool_profile": "scout", "modify_path": false, "dir": "~/tools",
  "agents": {"kiro": {"via": "uvx", "with": ["mcp", "skills"]}},
  "files": [{"file": "~/other.conf", "key": "servers", "format": "toml"}]
}`

func TestTheUsersFileDeclaresEverything(t *testing.T) {
	m := newMachine(t, "linux")
	m.mkdir(".junie")
	m.write(userSetup, "\uFEFF// mine\r\n"+everyKey)
	m.want(m.Install(t.Context(), Options{Check: true}), ErrIncomplete)
	m.install(Options{})
	m.want(m.configured(), []string{"cursor", "kiro", m.path("other.conf")})
	m.want(launchOf(m.setting(".cursor/mcp.json", "mcpServers", program)), launch{[]string{program, "--profile", profileFlag, "scout"}, []string{"A=b"}})
	m.want(launchOf(m.setting(".kiro/settings/mcp.json", "mcpServers", program)).argv, []string{"uvx", pypiPackage + "@1.0.0", profileFlag, "scout"})
	m.want([]bool{exists(m.path("tools/" + program)), exists(m.path(".profile")), exists(m.path(".kiro/skills"))}, []bool{true, false, true})
	m.install(Options{Check: true})

	m.write(userSetup, `{"clients": ["cursor"], "with": ["mcp"], "modify_path": false}`)
	m.install(Options{})
	m.want(m.configured(), []string{"cursor"})
	m.want(launchOf(m.setting(".cursor/mcp.json", "mcpServers", program)), launch{argv: []string{m.path("tools/" + program)}})
	m.want(exists(m.path("other.conf")), false)
}

func TestABrokenSetupFileStopsEverything(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("setup.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		`"clints": []`:                        `unknown key "clints" (did you mean clients?)`,
		`"clients": "cursor"`:                 `"clients" must be a list`,
		`"with": ["hook"]`:                    "unknown part",
		`"with": []`:                          "unknown part",
		`"env": {"A": 1}`:                     `"env.A" must be a string`,
		`"env": {"A=": ""}`:                   `"A=" is not the name`,
		`"via": "pip"`:                        "unknown launcher",
		`"version": "1 && x"`:                 `"1 && x" is not a release`,
		`"agents": {"kiro": {"trust": 1}}`:    `unknown key "trust"`,
		`"files": [{"file": "~/other.json"}]`: "an agent of your own needs both",
		`"command": null`:                     `"command" must be a string`,
		`"args": [}`:                          "",
	} {
		for _, file := range []string{userSetup, setupFile} {
			m := newTeammate(t, "linux")
			m.mkdir(".cursor")
			m.write(file, "{\n\n"+line+"\n}")
			before := m.tree()
			o := Options{Scope: map[string]string{setupFile: "project"}[file]}
			m.wantIn(fmt.Sprint(m.Install(t.Context(), o)), m.path(file)+": line 3", want)
			m.wantTree(m.tree(), before)
		}
		var value any
		if json.Unmarshal([]byte("{"+line+"}"), &value) == nil && schema.Validate(value) == nil {
			t.Errorf("the schema accepts %s", line)
		}
	}
	if err := schema.Validate(decodeValue(everyKey)); err != nil {
		t.Error(err)
	}
	read := sortedNames((&setupReader{}).topLevel(&declaration{}))
	if !slices.Equal(sortedNames(schema.Properties), read) || !slices.Equal(sortedKeys(decodeValue(everyKey)), read) {
		t.Errorf("the schema or the example does not have the keys %v", read)
	}
}

func TestARepositoryDeclaresNothingOfTheUsers(t *testing.T) {
	for _, line := range []string{`"dir": "x"`, `"modify_path": true`, `"files": [{"file": "../a.json", "key": "k"}]`, `"files": [{"file": "~/a.json", "key": "k"}]`} {
		m := newTeammate(t, "linux")
		m.write(setupFile, "{"+line+"}")
		m.wantIn(fmt.Sprint(m.Install(t.Context(), inProject)), "line 1: ", "repository")
	}
}

func FuzzSetupFile(f *testing.F) {
	f.Add(everyKey)
	f.Add(`{"agents": {"": []}, "files": [1]}`)
	f.Fuzz(func(t *testing.T, text string) {
		document, err := edit.Parse(edit.JSON, []byte(text), edit.Traces{})
		if err != nil {
			return
		}
		r := &setupReader{document: document}
		r.members(nil, r.topLevel(&declaration{}))
		if r.err != nil && !strings.HasPrefix(r.err.Error(), "line ") {
			t.Errorf("no line in: %v", r.err)
		}
	})
}

func TestFaultsThatTheSchemaCannotSee(t *testing.T) {
	for line, want := range map[string]string{
		`"clients": ["cursor"]`:       `line 2: the key "clients" stands twice`,
		`"env": {"A": "1", "A": "2"}`: `line 2: the key "A" stands twice`,
		`"files": [{"file": ".git/config", "key": "a", "format": "toml"}]`: `line 2: ".git/config" is not a path within`,
	} {
		m := newTeammate(t, "linux")
		m.write(setupFile, "\uFEFF{\"clients\": [\"codex\"],\r\n"+line+"} // end")
		before := m.tree()
		m.wantIn(fmt.Sprint(m.Install(t.Context(), inProject)), want)
		m.wantTree(m.tree(), before)
	}
}

func TestChoicesWithNoEffectAreNamed(t *testing.T) {
	m := newMachine(t, "linux")
	m.must(m.Add(t.Context(), Options{Agents: []string{"cursor"}, With: []string{"hooks"}}))
	m.wantIn(m.said(), "Cursor gets nothing")
	m.must(m.Add(t.Context(), Options{Agents: []string{"codex"}, Launch: Launch{URL: new("https://host/mcp")}}))
	m.wantNotIn(m.said(), "gets nothing", "takes no arguments")
	m.must(m.Add(t.Context(), Options{Agents: []string{"codex"}, Launch: Launch{ToolProfile: new("scout")}}))
	m.wantIn(m.said(), "takes no arguments")
}
