package languages

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var update = flag.Bool("update", false, "rewrite the table in docs/reference/languages.md")

func counted() []*extract.Language {
	return slices.DeleteFunc(Catalog().All(), func(l *extract.Language) bool { return l.Manifest })
}

func TestFixtures(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", Catalog().All()...) }

func fixtures(t *testing.T) (archives []*txtar.Archive) {
	paths, err := filepath.Glob("*/testdata/*.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range append(paths, "testdata/decoys.txtar") {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		archives = append(archives, archive)
	}
	return archives
}

// A file is indexed while it is being typed. An extractor may refuse it, but must not crash.
func TestFilesWithAPieceMissing(t *testing.T) {
	const cutsPerFile = 25
	random := rand.New(rand.NewPCG(1, 2))
	for _, archive := range fixtures(t) {
		for _, file := range archive.Files {
			source := string(file.Data)
			language := Catalog().Detect(file.Name, source)
			for i := 0; i < cutsPerFile && language != nil && source != "" && language.Tier != graph.Outline; i++ {
				from := random.IntN(len(source))
				cut := strings.ToValidUTF8(source[:from]+source[min(len(source), from+1<<random.IntN(9)):], "")
				if crash := crashOf(language, file.Name, cut); crash != nil {
					t.Errorf("%s: %v on\n%s", language.Name, crash, cut)
					break
				}
			}
		}
	}
}

func crashOf(language *extract.Language, path, source string) (crash any) {
	defer func() { crash = recover() }()
	_, _ = language.Facts(path, source)
	return nil
}

// A language counts only when some fixture, read with all the languages, gets a definition from it, and
// names one in a comment or string that must not appear.
func TestEveryLanguageHasAFixture(t *testing.T) {
	proven := map[*extract.Language]bool{}
	for _, archive := range fixtures(t) {
		for _, file := range archive.Files {
			source := string(file.Data)
			if language := Catalog().Detect(file.Name, source); language != nil && !proven[language] && holdsADecoy(string(archive.Comment), source) {
				f, err := language.Facts(file.Name, source)
				proven[language] = err == nil && len(f.Defs) > 1
			}
		}
	}
	for _, language := range counted() {
		if !proven[language] {
			t.Errorf("%s has no fixture with a definition, and a \"!node\" for a name in a comment or string", language.Name)
		}
		if language.Title == "" || language.Tier == graph.NoTier || len(language.Extracts) == 0 {
			t.Errorf("%s lacks a title, a tier or what it extracts", language.Name)
		}
	}
	if count := len(counted()); count < 162 {
		t.Errorf("there are only %d languages", count)
	}
}

func holdsADecoy(expectations, source string) bool {
	for line := range strings.Lines(expectations) {
		if name, isAbsent := strings.CutPrefix(strings.TrimSpace(line), "!node "); isAbsent && strings.Contains(source, name) {
			return true
		}
	}
	return false
}

func TestDetection(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
		{"a.h", "int f(void);", "c"},
		{"a.h", "namespace a {\nclass B {};\n}", "cpp"},
		{"a.h", "@interface A : NSObject\n@end", "objective-c"},
		{"a.m", "#import <Foundation/Foundation.h>\n@implementation A\n@end", "objective-c"},
		{"a.m", "function y = a(x)\ny = x;", "matlab"},
		{"a.m", "BeginPackage[\"A`\"]", "wolfram"},
		{"a.pl", "use strict;\nsub a {}", "perl"},
		{"a.pl", "a(X) :- b(X).", "prolog"},
		{"a.pm", "use v6;\nunit module A;", "raku"},
		{"a.v", "module a(input b);\nendmodule", "verilog"},
		{"a.v", "module main\nfn main() {}", "vlang"},
		{"a.v", "Lemma a : True.", "coq"},
		{"a.fs", "let a = 1", "fsharp"},
		{"a.fs", "#version 330\nvoid main() {}", "glsl"},
		{"a.cls", "public class A {}", "apex"},
		{"a.cls", "VERSION 1.0 CLASS", "vba"},
		{"a.cls", `\ProvidesClass{a}`, "latex"},
		{"a.pp", "class a {}", "puppet"},
		{"a.pp", "unit A;", "pascal"},
		{"a.d", "module a;", "d"},
		{"a.o.d", "a.o: a.c", ""},
		{"a.ts", "export const a = 1", "typescript"},
		{"de.ts", `<?xml version="1.0"?>`, "xml"},
		{"a.php", "<?php echo 1;", "php"},
		{"a.php", "<?hh\nfunction a() {}", "hack"},
		{"a.blade.php", "@section('a')", "blade"},
		{"A.F90", "module a", "fortran"},
		{"Makefile.am", "a: b", "makefile"},
		{"makefile.go", "package a", "go"},
		{"Dockerfile.prod", "FROM a", "dockerfile"},
		{"dockerfile.py", "from a import b", "python"},
		{"BUILD", `a(name = "b")`, "starlark"},
		{"build", "#!/bin/sh\nmake", "bash"},
		{"run", "#!/usr/bin/env -S ruby -w\n", "ruby"},
		{".env.local", "A=1", "dotenv"},
		{"CMakeLists.txt", "project(a)", "cmake"},
		{"Makefile.PL", "use ExtUtils::MakeMaker;", "perl"},
		{"book.asc", "[[a]]\n== Title", "asciidoc"},
		{"key.asc", "-----BEGIN PGP SIGNATURE-----\n=ab", ""},
		{"a.hh", "<?hh\nclass A {}", "hack"},
		{"a.hh", "class A {};", "cpp"},
		{"a.m", ":- module a.", ""},
		{"a.pm", "my class A {}", "raku"},
		{"a.fs", "\\ squares\n: square dup * ;", "forth"},
		{"a.inc", "<?php function a() {}", "php"},
		{"a.inc", "SRC_URI = \"git://a\"", "bitbake"},
		{"a.inc", "%macro a 1", "nasm"},
		{"a.inc", "some text", ""},
		{"a.module", "<?php", "php"},
		{"a.r", "REBOL []", ""},
		{"a.cue", "FILE \"a.wav\" WAVE\n  TRACK 01 AUDIO", ""},
		{"tiles.tsx", `<?xml version="1.0"?>`, "xml"},
		{"fetch", "#!/usr/bin/env -S uv run --script\n", "python"},
		{"notes.txt", "Some text.", ""},
	} {
		got := ""
		if language := Catalog().Detect(c.path, c.source); language != nil {
			got = language.Name
		}
		if got != c.want {
			t.Errorf("%s with %q is %q, not %q", c.path, c.source, got, c.want)
		}
	}
}

func TestNamesAsUsersWriteThem(t *testing.T) {
	for name, want := range map[string]string{
		"C++": "cpp", "c_sharp": "csharp", "Common Lisp": "commonlisp", "emacs_lisp": "elisp", "Objective C": "objective-c",
		"Protocol Buffers": "protobuf", "vim script": "vim", "SH": "bash", "terraform": "hcl", "": "", "klingon": "",
	} {
		got := ""
		if language := Catalog().Named(name); language != nil {
			got = language.Name
		}
		if got != want {
			t.Errorf("%q names %q, not %q", name, got, want)
		}
	}
}

// Catalog.Detect would let the order of names choose between two languages that both take all of an extension.
func TestSharedExtensionsAreSettledByContent(t *testing.T) {
	takers := map[string]string{}
	for _, language := range Catalog().All() {
		for _, extension := range language.Extensions {
			if language.Claims != nil && !language.Claims("a"+extension, "") {
				continue
			}
			if other := takers[extension]; other != "" {
				t.Errorf("%s and %s both take any %s file", other, language.Name, extension)
			}
			takers[extension] = language.Name
		}
	}
}

func TestManualIsCurrent(t *testing.T) {
	const page, heading = "../../../docs/reference/languages.md", "## All languages\n"
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	written := strings.ReplaceAll(string(data), "\r\n", "\n")
	prose, _, _ := strings.Cut(written, heading)
	current := prose + heading + languageTable()
	if *update {
		if err := os.WriteFile(page, []byte(current), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if written != current {
		t.Error("docs/reference/languages.md is out of date: run go test ./engine/internal/languages -run Manual -update")
	}
}

func languageTable() string {
	var rows strings.Builder
	tiers := map[graph.Tier]int{}
	code := func(lists ...[]string) string { return "`" + strings.Join(slices.Concat(lists...), "` `") + "`" }
	for _, l := range counted() {
		tiers[l.Tier]++
		fmt.Fprintf(&rows, "| %s | %s | %s | %s | %s |\n",
			l.Title, code([]string{l.Name}, l.Aliases), l.Tier, strings.Join(l.Extracts, ", "), code(l.Extensions, l.Filenames))
	}
	return fmt.Sprintf("\n<!-- Written by: go test ./engine/internal/languages -run Manual -update -->\n\n"+
		"%d languages: %d typed, %d parsed and %d outline.\n\n| Language | Names | Tier | Extracts | Files |\n|---|---|---|---|---|\n%s",
		len(counted()), tiers[graph.Typed], tiers[graph.Parsed], tiers[graph.Outline], &rows)
}
