package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// tree is a watched folder, with the batches that its watcher has handled.
type tree struct {
	*Watcher
	batches chan []string
	failing atomic.Bool
}

func watched(t *testing.T) *tree {
	root := t.TempDir()
	w := &tree{batches: make(chan []string, 1000)}
	w.Watcher = Start(Options{
		Root: root, QuestionDir: filepath.Join(t.TempDir(), "questions"),
		PollInterval: func() time.Duration { return 10 * time.Millisecond },
		Handle: func(changed []string, enter func(string)) error {
			if w.failing.Load() {
				return errors.New("the disk is full")
			}
			w.batches <- changed
			return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && entry.IsDir() {
					enter(path)
				}
				return nil
			})
		},
	})
	t.Cleanup(w.Stop)
	w.changes(t)
	return w
}

// changes lists the paths that were handled since it was last called.
func (w *tree) changes(t *testing.T) (paths []string) {
	t.Helper()
	if !w.Ask(t.Context()) {
		t.Fatalf("the watcher gave no answer; it polls because: %v", w.PollingBecause())
	}
	for len(w.batches) > 0 {
		paths = append(paths, <-w.batches...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (w *tree) write(t *testing.T, name string) {
	t.Helper()
	path := filepath.Join(w.Root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(name), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestAMovedFolderReportsUnderItsNewName(t *testing.T) {
	w := watched(t)
	w.write(t, "old/deep/a.go")
	w.changes(t)
	if err := os.Rename(filepath.Join(w.Root, "old"), filepath.Join(w.Root, "new")); err != nil {
		t.Fatal(err)
	}
	w.changes(t)
	w.write(t, "new/deep/a.go")
	if got := w.changes(t); !slices.Equal(got, []string{"new/deep/a.go"}) {
		t.Errorf("got %v", got)
	}
}

func TestChangesThatCouldNotBeHandledComeAgain(t *testing.T) {
	w := watched(t)
	w.failing.Store(true)
	w.write(t, "a.go")
	if w.Ask(t.Context()) {
		t.Error("a failed batch was reported as handled")
	}
	w.failing.Store(false)
	if got := w.changes(t); !slices.Equal(got, []string{"a.go"}) {
		t.Errorf("got %v", got)
	}
}

func TestWithoutWatchesItPollsAndVouchesForNothing(t *testing.T) {
	w := watched(t)
	w.fallBack(syscall.ENOSPC)
	w.kick()
	if !errors.Is(w.PollingBecause(), errOutOfWatches) {
		t.Errorf("the cause is %v", w.PollingBecause())
	}
	if w.Ask(t.Context()) || AskOther(t.Context(), w.QuestionDir) {
		t.Error("a question was answered, though changes can go unseen")
	}
	for deadline := time.After(time.Minute); ; {
		select {
		case batch := <-w.batches:
			if slices.Contains(batch, ".") {
				return
			}
		case <-deadline:
			t.Fatal("the tree was never scanned")
		}
	}
}
