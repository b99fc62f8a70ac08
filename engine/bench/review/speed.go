package review

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/bench/internal/session"
)

const editedFiles, rounds = 10, 7

// timeReviews times each review just after the index has taken in its edits, and then once more.
func timeReviews(s *session.Session, args []string) error {
	project, err := s.Index(args[0])
	if err != nil {
		return err
	}
	listing, err := exec.Command("git", "-C", project, "grep", "-l", "^ *def .*:$", "--", args[1]+"/*.py").Output()
	if err != nil {
		return err
	}
	files, random := strings.Fields(string(listing)), rand.New(rand.NewPCG(1, 1))
	var fresh, repeated, status []time.Duration
	for range rounds {
		random.Shuffle(len(files), func(i, j int) { files[i], files[j] = files[j], files[i] })
		undo, err := editFiles(project, files[:min(len(files), editedFiles)])
		if err == nil {
			_, err = s.Rows(map[string]any{"project": project, "limit": 1})
		}
		for _, times := range []*[]time.Duration{&fresh, &repeated} {
			start := time.Now()
			_, failure := s.Call("detect_changes", map[string]any{"project": project, "since": "HEAD"})
			*times, err = append(*times, time.Since(start)), errors.Join(err, failure)
		}
		start := time.Now()
		err = errors.Join(err, exec.Command("git", "--no-optional-locks", "-C", project, "status", "--porcelain").Run())
		status = append(status, time.Since(start))
		if err := errors.Join(err, undo()); err != nil {
			return err
		}
	}
	median := func(times []time.Duration) time.Duration {
		return slices.Sorted(slices.Values(times))[len(times)/2].Round(time.Millisecond)
	}
	fmt.Printf("first %v; after an edit %v; repeated %v; git status alone %v\n", fresh[0].Round(time.Millisecond), median(fresh[1:]), median(repeated), median(status))
	return nil
}

func editFiles(project string, files []string) (undo func() error, err error) {
	var undos []func() error
	undo = func() (err error) {
		for _, each := range undos {
			err = errors.Join(err, each())
		}
		return err
	}
	for _, name := range files {
		file := filepath.Join(project, name)
		text, err := os.ReadFile(file)
		if err != nil {
			return undo, err
		}
		line := slices.IndexFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "def ") })
		each, err := editFunction(file, line+1)
		if err != nil {
			return undo, err
		}
		undos = append(undos, each)
	}
	return undo, nil
}
