package index

import (
	"flag"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
)

var (
	realTree = flag.String("tree", "", "a repository to edit a copy of, in place of the languages' fixtures")
	rounds   = flag.Int("rounds", 4, "rounds of random edits for each tree")
	seed     = flag.Uint64("seed", 1, "seed of the random edits")
)

// TestUpdatesEqualACleanIndex is what holds the resolver, and every language's rules, to recorded look-ups.
func TestUpdatesEqualACleanIndex(t *testing.T) {
	for name, files := range treesToEdit(t) {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, files)
			e := &editor{fixture: f, random: rand.New(rand.NewPCG(*seed, uint64(len(files)))), original: files, files: maps.Clone(files)}
			f.update()
			for round := range *rounds {
				for range 4 {
					f.Workers = 1 + e.random.IntN(3)
					scopes := e.edit()
					t.Log("round", round, "changed", scopes)
					f.update(scopes...)
				}
				f.requireClean(1 + e.random.IntN(3))
			}
		})
	}
}

// treesToEdit joins the fixtures of each folder into one tree, where their names meet and clash.
func treesToEdit(t *testing.T) map[string]map[string]string {
	if *realTree != "" {
		return map[string]map[string]string{"real": readTree(t, *realTree)}
	}
	trees := map[string]map[string]string{}
	for _, glob := range []string{"../languages/*/testdata/*.txtar", "../services/frameworks/*/testdata/*.txtar"} {
		fixtures, _ := filepath.Glob(glob)
		for _, file := range fixtures {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			name := filepath.Base(filepath.Dir(filepath.Dir(file)))
			if trees[name] == nil {
				trees[name] = map[string]string{}
			}
			for path, content := range enginetest.Sources(archive) {
				trees[name][strings.TrimSuffix(filepath.Base(file), ".txtar")+"/"+path] = content
			}
		}
	}
	return trees
}

func readTree(t *testing.T, root string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == ".git" && entry.IsDir() {
			return fs.SkipDir
		}
		if err == nil && entry.Type().IsRegular() && catalog().MayDetect(path) {
			var data []byte
			data, err = os.ReadFile(filepath.Join(root, path))
			files[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

type editor struct {
	fixture
	random          *rand.Rand
	original, files map[string]string
}

var identifier = regexp.MustCompile(`[A-Za-z_]\w{2,}`)

// edit makes one change, and returns the paths that it touched.
func (e *editor) edit() []string {
	if len(e.files) == 0 {
		return e.switchBack()
	}
	paths := slices.Sorted(maps.Keys(e.files))
	file, other := pickFrom(e.random, paths), pickFrom(e.random, paths)
	content := e.files[file]
	words, lines := append(identifier.FindAllString(content, 300), "none"), strings.SplitAfter(content, "\n")
	at := e.random.IntN(len(lines))
	switch e.random.IntN(10) {
	case 0:
		return e.remove(file)
	case 1:
		return append(e.remove(file), e.set(path.Join(path.Dir(other), path.Base(file)), content)...)
	case 2:
		return e.set(path.Join(path.Dir(file), "copy_"+path.Base(file)), content)
	case 3:
		return e.set(file, strings.Join(slices.Delete(lines, at, at+1), ""))
	case 4:
		return e.set(file, strings.Join(slices.Insert(lines, at, lines[at], "\n"), ""))
	case 5:
		return e.switchBack()
	case 6, 7:
		return e.set(file, strings.ReplaceAll(content, pickFrom(e.random, words), pickFrom(e.random, words)))
	}
	lines[at] = strings.Replace(lines[at], pickFrom(e.random, append(identifier.FindAllString(lines[at], -1), "none")), pickFrom(e.random, words), 1)
	return e.set(file, strings.Join(lines, ""))
}

func pickFrom(random *rand.Rand, items []string) string { return items[random.IntN(len(items))] }

func (e *editor) set(file, content string) []string {
	e.files[file] = content
	e.write(map[string]string{file: content})
	return []string{file}
}

func (e *editor) remove(file string) []string {
	delete(e.files, file)
	if err := os.Remove(filepath.Join(e.Root, file)); err != nil {
		e.Fatal(err)
	}
	return []string{file}
}

// switchBack undoes all the edits at once, as a change of branch does.
func (e *editor) switchBack() []string {
	for file := range e.files {
		if _, existed := e.original[file]; !existed {
			e.remove(file)
		}
	}
	for file, content := range e.original {
		if current, exists := e.files[file]; !exists || current != content {
			e.set(file, content)
		}
	}
	return Everything
}
