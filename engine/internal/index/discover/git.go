package discover

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
)

// checkout is a git working tree.
type checkout struct {
	top string
	// gitDir is this working tree's own; commonDir is shared with its linked worktrees.
	gitDir, commonDir string
}

// checkoutAt tells whether a folder is the top of a working tree.
func checkoutAt(dir string) (checkout, bool) {
	c := checkout{top: dir, gitDir: filepath.Join(dir, ".git")}
	info, err := os.Stat(c.gitDir)
	if err != nil {
		return c, false
	}
	if !info.IsDir() {
		c.gitDir = pointedTo(c.gitDir, "gitdir:")
	}
	c.commonDir = cmp.Or(pointedTo(filepath.Join(c.gitDir, "commondir"), ""), c.gitDir)
	return c, true
}

// pointedTo reads a file that holds a path; empty when there is no such file.
func pointedTo(file, prefix string) string {
	data, err := os.ReadFile(file)
	if err != nil {
		return ""
	}
	target := strings.TrimSpace(strings.TrimPrefix(string(data), prefix))
	if filepath.IsAbs(target) {
		return target
	}
	return filepath.Join(filepath.Dir(file), target)
}

// IsLinkedWorktree tells whether a folder is the top of a second working tree of some repository.
func IsLinkedWorktree(dir string) bool {
	c, found := checkoutAt(dir)
	return found && c.commonDir != c.gitDir
}

// InMainWorktree is the counterpart, in the repository's first working tree, of a folder in a linked one.
// A bare repository stands in for that tree. Any other folder is its own counterpart.
func InMainWorktree(dir string) string {
	c, found := checkoutAround(dir)
	if !found || c.commonDir == c.gitDir {
		return dir
	}
	main, err := filepath.EvalSymlinks(c.commonDir)
	if err != nil {
		return dir
	}
	if filepath.Base(main) == ".git" {
		main = filepath.Dir(main)
	}
	return filepath.Join(main, strings.TrimPrefix(dir, c.top))
}

func (c checkout) excludeFile() string { return filepath.Join(c.commonDir, "info", "exclude") }

func (c checkout) indexFile() string { return filepath.Join(c.gitDir, "index") }

func checkoutAround(dir string) (checkout, bool) {
	for {
		c, found := checkoutAt(dir)
		if parent := filepath.Dir(dir); !found && parent != dir {
			dir = parent
			continue
		}
		return c, found
	}
}

// RepositoryRoot is the top of the git working tree that holds a folder, if there is one.
func RepositoryRoot(dir string) (string, bool) {
	c, found := checkoutAround(dir)
	return c.top, found
}

func userExcludesFile(dir string) string {
	if file := strings.TrimSpace(git.Ask(context.Background(), dir, "config", "--path", "core.excludesFile")); file != "" {
		return file
	}
	home, _ := os.UserHomeDir()
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", "ignore")
}

// trackedFiles lists, sorted, the paths below a folder that git tracks.
func trackedFiles(dir string) []string {
	files := strings.Split(git.Ask(context.Background(), dir, "ls-files", "-z"), "\x00")
	files = files[:len(files)-1]
	slices.Sort(files)
	return files
}
