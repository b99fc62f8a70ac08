package localize

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git/gittest"
)

func TestSavedCommitsFollowHead(t *testing.T) {
	root, saved := t.TempDir(), filepath.Join(t.TempDir(), commitsFile)
	commit := func(name string) {
		if err := os.WriteFile(filepath.Join(root, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		gittest.Run(t, root, "add .", "commit -m "+name)
	}
	expect := func(want ...string) {
		t.Helper()
		repository, err := git.Open(t.Context(), root)
		if err != nil {
			t.Fatal(err)
		}
		commits, err := commitsUpTo(t.Context(), repository, repository.Head(t.Context()), saved)
		isSame := func(c git.Change, name string) bool {
			return c.Subject == name && slices.Equal(c.Files, []string{name})
		}
		if err != nil || !slices.EqualFunc(commits, want, isSame) {
			t.Errorf("got %v, %v; want %v", commits, err, want)
		}
	}
	gittest.Run(t, root, "init -b main")
	commit("a")
	expect("a")
	commit("b")
	expect("b", "a")
	expect("b", "a")
	gittest.Run(t, root, "reset --hard HEAD~1")
	commit("c")
	expect("c", "a")
	if err := os.Truncate(saved, 55); err != nil {
		t.Fatal(err)
	}
	expect("c", "a")
}
