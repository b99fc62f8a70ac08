package discover

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
)

func list(t *testing.T, root string, scopes ...string) (paths []string, excluded map[string]string) {
	t.Helper()
	if scopes == nil {
		scopes = []string{"."}
	}
	listing, err := Open(root).Scan(scopes, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range listing.Files {
		paths = append(paths, file.Path)
	}
	excluded = map[string]string{}
	for _, e := range listing.Excluded {
		excluded[e.Path] = e.Rule
	}
	return paths, excluded
}

func byGit(t *testing.T, root string) []string {
	out := enginetest.Git(t, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	paths := strings.Split(out, "\x00")
	return slices.Sorted(slices.Values(paths[:len(paths)-1]))
}

func pick(random *rand.Rand, items ...string) string { return items[random.IntN(len(items))] }

func randomRules(random *rand.Rand) string {
	var rules []string
	for range 1 + random.IntN(4) {
		var parts []string
		for range 1 + random.IntN(3) {
			parts = append(parts, pick(random, "a", "b", "src", "*", "**", "*.go", "x.*", "?", "[ab]", "[!a]*", "{a,b}", `\#c`, "[[:digit:]]*", "a*", "é*"))
		}
		rules = append(rules, pick(random, "", "", "!", "# ")+pick(random, "", "", "/")+strings.Join(parts, "/")+pick(random, "", "", "/", " "))
	}
	return pick(random, "", "\uFEFF") + strings.Join(rules, pick(random, "\n", "\r\n"))
}

func TestAgreesWithGit(t *testing.T) {
	home := enginetest.Isolate(t)
	root, random := enginetest.TempDir(t), rand.New(rand.NewPCG(1, 2))
	enginetest.Git(t, root, "init")
	files := map[string]string{}
	for range 150 {
		dir := ""
		for range random.IntN(4) {
			dir = path.Join(dir, pick(random, "a", "b", "src", "ab"))
		}
		files[path.Join(dir, pick(random, "x.go", "y.go", "x.py", "c", "#c", "{a,b}", "1.txt", "é.go"))] = ""
	}
	files["src/a/x.go"], files["a/b/y.go"] = "", ""
	enginetest.WriteFiles(t, root, files)
	enginetest.Git(t, root, "add", "a/b/y.go", "src/a/x.go")
	for round := range 150 {
		rules := map[string]string{}
		for _, file := range []string{".gitignore", "a/.gitignore", "src/a/.gitignore", ".git/info/exclude"} {
			rules[file] = randomRules(random)
		}
		enginetest.WriteFiles(t, root, rules)
		rules["user's"] = randomRules(random)
		enginetest.WriteFiles(t, home, map[string]string{".config/git/ignore": rules["user's"]})
		want := byGit(t, root)
		if got, _ := list(t, root); !slices.Equal(got, want) {
			t.Fatalf("round %d, rules %q:\n got %q\nwant %q", round, rules, got, want)
		}
		scope := pick(random, "a", "src/a", "a/b/y.go", "b/a/x.go", "ab")
		want = slices.DeleteFunc(want, func(file string) bool { return !Within(file, scope) })
		if got, _ := list(t, root, scope); !slices.Equal(got, want) {
			t.Fatalf("round %d, scope %s, rules %q:\n got %q\nwant %q", round, scope, rules, got, want)
		}
	}
}

func TestSubfoldersAndWorktreesGetTheRulesAboveThem(t *testing.T) {
	enginetest.Isolate(t)
	root := enginetest.TempDir(t)
	enginetest.Git(t, root, "init")
	enginetest.WriteFiles(t, root, map[string]string{
		".gitignore": "/app/out\n/deps\n*.py\n", "app/main.go": "", "app/out/gen.go": "", "app/x.secret": "",
		"deps/lib.py": "", ".git/info/exclude": "*.secret",
	})
	enginetest.Git(t, root, "add", ".")
	enginetest.Git(t, root, "commit", "-m", "first")
	enginetest.Git(t, root, "worktree", "add", "second")
	enginetest.WriteFiles(t, root, map[string]string{"second/y.secret": ""})
	for dir, want := range map[string]string{".": "[.gitignore app/main.go]", "app": "[main.go]", "second": "[.gitignore app/main.go]", "deps": "[lib.py]"} {
		if got, _ := list(t, filepath.Join(root, dir)); fmt.Sprint(got) != want {
			t.Errorf("%s: got %v, want %s", dir, got, want)
		}
	}
}

func TestNoTrackedSourceIsDroppedForItsFolder(t *testing.T) {
	enginetest.Isolate(t)
	root := enginetest.TempDir(t)
	enginetest.Git(t, root, "init")
	enginetest.WriteFiles(t, root, map[string]string{"node_modules/ours/a.js": "", "build/b.go": "", "vendor/c.go": "", "src/coverage/d.go": ""})
	enginetest.Git(t, root, "add", ".")
	enginetest.WriteFiles(t, root, map[string]string{"node_modules/theirs/e.js": ""})
	got, excluded := list(t, root)
	if fmt.Sprint(got) != "[build/b.go node_modules/ours/a.js src/coverage/d.go vendor/c.go]" || excluded["node_modules/theirs"] != "built-in:1: node_modules/" {
		t.Errorf("got %v, excluded %v", got, excluded)
	}
}

func TestOwnRulesHaveTheLastWordWithoutGit(t *testing.T) {
	enginetest.Isolate(t)
	root := enginetest.TempDir(t)
	enginetest.WriteFiles(t, root, map[string]string{
		".gitignore": "gen/\n*.log\n", ".cbmignore": "# ours\ndocs/\n!gen/\n",
		"gen/a.go": "", "docs/b.md": "", "c.log": "", "env/pyvenv.cfg": "", ".codebase-memory/index.zst": "",
	})
	got, excluded := list(t, root)
	want := "map[.codebase-memory:the index's own folder c.log:.gitignore:2: *.log docs:.cbmignore:2: docs/ env:a Python virtual environment]"
	if fmt.Sprint(got) != "[.cbmignore .gitignore gen/a.go]" || fmt.Sprint(excluded) != want {
		t.Errorf("got %v, excluded %v", got, excluded)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	root, outside := enginetest.TempDir(t), enginetest.TempDir(t)
	enginetest.WriteFiles(t, outside, map[string]string{"secret.go": ""})
	if err := os.Symlink(outside, filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	listing, err := Open(root).Scan([]string{"."}, nil)
	if err != nil || len(listing.Files) != 1 || !listing.Files[0].IsSymlink {
		t.Errorf("got %+v, %v", listing, err)
	}
	if got, _ := list(t, root, "link/secret.go"); len(got) > 0 {
		t.Errorf("a scope reached through the link: %v", got)
	}
}

func FuzzRules(f *testing.F) {
	f.Add("!/a/**/[b-c]*.go\\ \n#x", "a/b/c.go")
	f.Fuzz(func(t *testing.T, text, file string) {
		rules := &ruleSet{rules: parseRules(text, "f")}
		if rules.decide(file, false) != nil && rules.decide(file, true) == nil {
			t.Error("a rule that matches a file must match a folder of that name")
		}
	})
}
