package ctags

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
)

const (
	filesPerLanguage = 150
	// largestFile keeps one generated file from deciding a row.
	largestFile = 200 << 10
)

// sample is a file of the corpus. Its path is below the corpus, and so starts with its project.
type sample struct {
	path, text string
	// turn counts the samples of its language that its project gave before it.
	turn int
}

// choose picks each language's samples without looking at what they define: the projects take turns, and each
// gives its files in the order of their paths' hashes.
func choose(corpus string, catalog *extract.Catalog) (map[string][]sample, error) {
	paths, err := candidates(corpus)
	if err != nil {
		return nil, err
	}
	chosen, turns := map[string][]sample{}, map[[2]string]int{}
	for _, path := range paths {
		data, err := os.ReadFile(filepath.Join(corpus, path))
		if err != nil {
			return nil, err
		}
		text, _ := source.Decode(data)
		language := catalog.Detect(path, text)
		if language == nil {
			continue
		}
		project, _, _ := strings.Cut(path, "/")
		giver := [2]string{project, language.Name}
		if turn := turns[giver]; turn < filesPerLanguage {
			chosen[language.Name] = append(chosen[language.Name], sample{path, text, turn})
			turns[giver]++
		}
	}
	for name, samples := range chosen {
		slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(a.turn, b.turn) })
		chosen[name] = samples[:min(len(samples), filesPerLanguage)]
	}
	return chosen, nil
}

func candidates(corpus string) (paths []string, err error) {
	hashes := map[string][]byte{}
	err = fs.WalkDir(os.DirFS(corpus), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && holdsNoOrdinaryCode(entry.Name()) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() <= largestFile {
			hash := sha256.Sum256([]byte(path))
			paths, hashes[path] = append(paths, path), hash[:]
		}
		return nil
	})
	slices.SortFunc(paths, func(a, b string) int { return bytes.Compare(hashes[a], hashes[b]) })
	return paths, err
}

func holdsNoOrdinaryCode(folder string) bool {
	folder = strings.ToLower(folder)
	return folder == ".git" || strings.Contains(folder, "fuzz") || strings.Contains(folder, "crash")
}
