package main

import (
	"bytes"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	shellenv "mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

var update = flag.Bool("update", false, "rewrite the output of the manual's examples")

var (
	repositoryRoot = filepath.Join("..", "..")

	fencedCode   = regexp.MustCompile("(?ms)^ *```.*?^ *```$")
	inlineCode   = regexp.MustCompile("`[^`\n]*`")
	link         = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	startsIn     = regexp.MustCompile(`<!-- examples run in: (\S+) -->`)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func manualPages() []string {
	pages := must(filepath.Glob(filepath.Join(repositoryRoot, "*.md")))
	pages = append(pages, must(filepath.Glob(filepath.Join(repositoryRoot, "docs", "*.md")))...)
	return append(pages, must(filepath.Glob(filepath.Join(repositoryRoot, "docs", "*", "*.md")))...)
}

func prose(page string) string {
	return fencedCode.ReplaceAllString(string(must(os.ReadFile(page))), "")
}

// anchors names a page's headings as GitHub does.
func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(prose(page), -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}

func TestTheManualsLinksResolveAndReachEveryPage(t *testing.T) {
	linked := map[string]bool{filepath.Join(repositoryRoot, "README.md"): true}
	for _, page := range manualPages() {
		for _, match := range link.FindAllStringSubmatch(inlineCode.ReplaceAllString(prose(page), "code"), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
				linked[target] = true
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, match[1])
			} else if anchor != "" && !slices.Contains(anchors(target), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, match[1])
			}
		}
	}
	for _, page := range manualPages() {
		if !linked[page] {
			t.Errorf("no page links to %s", page)
		}
	}
}

// Code and messages send readers to pages, and pages send them to code.
func TestPathsThatAreNamedExist(t *testing.T) {
	inCode := regexp.MustCompile(`\bdocs/(?:reference/|guides/)[\w-]+\.md\b`)
	inPage := regexp.MustCompile("[` ](?:\\./)?((?:engine|packaging|cmd)/[\\w./-]*\\w)[` \n]")
	pages := manualPages()
	err := filepath.WalkDir(repositoryRoot, func(file string, entry fs.DirEntry, err error) error {
		var named []string
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", ".tools", "dist", "node_modules", "testdata"}, entry.Name()):
			return fs.SkipDir
		case filepath.Ext(file) == ".go":
			named = inCode.FindAllString(string(must(os.ReadFile(file))), -1)
		case slices.Contains(pages, file):
			for _, match := range inPage.FindAllStringSubmatch(string(must(os.ReadFile(file))), -1) {
				named = append(named, match[1])
			}
		}
		for _, path := range named {
			// A word in capitals stands for a name of the reader's choice.
			if _, err := os.Stat(filepath.Join(repositoryRoot, path)); err != nil && !strings.Contains(path, "NAME") {
				t.Errorf("%s names %s, which does not exist", file, path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// TestTheManualsExamplesRun runs a page's console blocks in one shell, and holds each command to the output below it.
// The shell starts in the repository that the page names in a comment: cobra, or one from docs/examples.
func TestTheManualsExamplesRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the examples are written for a Unix shell")
	}
	for _, page := range manualPages() {
		saved := string(must(os.ReadFile(page)))
		isGuide := filepath.Base(filepath.Dir(page)) == "guides"
		if !isGuide && !consoleBlock.MatchString(saved) {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			start := startsIn.FindStringSubmatch(saved)
			if start == nil || !consoleBlock.MatchString(saved) {
				t.Fatal("the page needs a console block, and a comment that says where it runs")
			}
			shell := newReadersShell(t, start[1])
			current := consoleBlock.ReplaceAllStringFunc(saved, func(block string) string {
				return "```console\n" + shell.replay(consoleBlock.FindStringSubmatch(block)[1]) + "```"
			})
			switch {
			case current == saved:
			case *update:
				must(0, os.WriteFile(page, []byte(current), 0o644))
			default:
				t.Errorf("if the change is right, run the test with -update:\n%s", udiff.Unified("saved", "now", saved, current))
			}
		})
	}
}

type readersShell struct {
	*testing.T
	runner *interp.Runner
	output bytes.Buffer
	// scratchPaths turns this run's paths into those that a reader would see.
	scratchPaths *strings.Replacer
}

func newReadersShell(t *testing.T, repository string) *readersShell {
	home := must(filepath.EvalSymlinks(t.TempDir()))
	bin := filepath.Join(home, ".local", "bin")
	must(0, os.MkdirAll(bin, 0o755))
	must(0, os.WriteFile(filepath.Join(bin, "codebase-memory-mcp"), must(os.ReadFile(must(exec.LookPath("codebase-memory-mcp")))), 0o755))
	// The machine's own agents must not be found, so the shell gets only these programs.
	for _, program := range []string{"git", "cat", "cp", "grep", "head", "mkdir", "mv", "rm", "sed"} {
		must(0, os.Symlink(must(exec.LookPath(program)), filepath.Join(bin, program)))
	}
	environment := []string{"HOME=" + home, "PATH=" + bin, "GIT_CONFIG_NOSYSTEM=1"}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		environment = append(environment, role+"_NAME=test", role+"_EMAIL=test@example.com", role+"_DATE=1700000000 +0000")
	}
	s := &readersShell{T: t, scratchPaths: strings.NewReplacer(home, "~")}
	s.runner = must(interp.New(interp.Dir(home), interp.Env(shellenv.ListEnviron(environment...)), interp.StdIO(nil, &s.output, &s.output)))

	sources := must(filepath.Glob(filepath.Join(repositoryRoot, "docs", "examples", "*")))
	if repository == "cobra" {
		folder := must(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/spf13/cobra").Output())
		sources = []string{strings.TrimSpace(string(folder))}
	}
	for _, source := range sources {
		name, _, _ := strings.Cut(filepath.Base(source), "@")
		must(0, os.CopyFS(filepath.Join(home, name), os.DirFS(source)))
		s.run("cd ~/" + name + " && git init -q -b main && git add -A && git commit -qm start")
	}
	s.run("cd ~/" + repository)
	return s
}

// replay returns a block's commands, each with the output that it gives now.
func (s *readersShell) replay(block string) string {
	var replayed strings.Builder
	for line := range strings.Lines(block) {
		if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			replayed.WriteString(line + s.run(command))
		}
	}
	return replayed.String()
}

func (s *readersShell) run(command string) string {
	s.output.Reset()
	if err := s.runner.Run(s.Context(), must(syntax.NewParser().Parse(strings.NewReader(command), ""))); err != nil {
		s.Fatalf("%s: %v\n%s", command, err, &s.output)
	}
	return s.scratchPaths.Replace(s.output.String())
}
