// Package identity tells which repository a folder holds, so that notes can follow a repository
// through a move or a fresh clone, and stay behind when another takes its place. It writes nothing.
package identity

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
)

// historyWait bounds the walk to the first commit, which takes long in a huge repository. The remote then stands alone.
const historyWait = 10 * time.Second

// Checkout is what was last seen of one copy of a repository. It is stored as JSON, so fields may only be added.
type Checkout struct {
	// Path is the top of the main working tree, a bare repository, or a folder without git.
	Path string `json:"path"`
	// Folder is FolderID of Path. It is empty once something else was found in the folder.
	Folder string `json:"folder"`
	// Stamp changes when the rest is worth reading again.
	Stamp string `json:"stamp"`
	// Remote is in the form that all clones share, and RemoteHash is of the address as it is configured.
	Remote     string `json:"remote,omitempty"`
	RemoteHash uint64 `json:"remote_hash,omitempty"`
	Head       string `json:"head,omitempty"`
	// FirstCommits are those without a parent. A shallow clone does not know them.
	FirstCommits []string `json:"first_commits,omitempty"`
	Shallow      bool     `json:"shallow,omitempty"`
	// Files are hashes of a few files, by which a folder without commits is known.
	Files []uint64 `json:"files,omitempty"`
}

// InPlace tells whether the checkout's folder is still at its path.
func (c Checkout) InPlace() bool { return c.Folder != "" && FolderID(c.Path) == c.Folder }

// Unchanged tells, without running git, that the checkout is as it was seen.
func (c Checkout) Unchanged() bool { return c.InPlace() && checkoutStamp(c.Path) == c.Stamp }

// gitDirOf is empty for a folder without git.
func gitDirOf(path string) string {
	if dir, found := discover.SharedGitDir(path); found {
		return dir
	}
	_, headErr := os.Stat(filepath.Join(path, "HEAD"))
	_, objectsErr := os.Stat(filepath.Join(path, "objects"))
	if headErr == nil && objectsErr == nil {
		return path
	}
	return ""
}

func checkoutStamp(path string) string {
	dir := gitDirOf(path)
	if dir == "" {
		return StampOf(path)
	}
	return StampOf(filepath.Join(dir, "config"), filepath.Join(dir, "HEAD"), filepath.Join(dir, "logs", "HEAD"), filepath.Join(dir, "shallow"))
}

// StampOf changes when any of the files is written, made or removed.
func StampOf(files ...string) string {
	var stamp []byte
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			stamp = fmt.Appendf(stamp, "%x.%x ", info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}

// look reads a checkout as it is now. What was seen of it earlier spares the walk through old commits.
func look(ctx context.Context, path string, earlier Checkout) Checkout {
	c := Checkout{Path: path, Folder: FolderID(path), Stamp: checkoutStamp(path), Files: sampleFiles(path)}
	if gitDirOf(path) == "" {
		return c
	}
	shallow := ask(ctx, path, "rev-parse", "--is-shallow-repository")
	if shallow == "" {
		// Git is missing, or refuses the folder. That is no news about the repository.
		earlier.Path, earlier.Folder, earlier.Stamp, earlier.Files = c.Path, c.Folder, c.Stamp, c.Files
		return earlier
	}
	c.Shallow = shallow == "true"
	c.Remote, c.RemoteHash = remoteOf(ctx, path, earlier)
	c.Head = ask(ctx, path, "rev-parse", "--verify", "--quiet", "HEAD")
	if c.Head == "" || c.Shallow {
		return c
	}
	walk := []string{"rev-list", "--max-parents=0", "HEAD", "--branches", "--remotes=origin"}
	if !earlier.Shallow && c.hasCommit(ctx, earlier.Head) {
		walk = append(walk, "^"+earlier.Head)
		c.FirstCommits = slices.Clone(earlier.FirstCommits)
	}
	ctx, cancel := context.WithTimeout(ctx, historyWait)
	defer cancel()
	c.FirstCommits = append(c.FirstCommits, strings.Fields(ask(ctx, path, append(walk, "--")...))...)
	slices.Sort(c.FirstCommits)
	c.FirstCommits = slices.Compact(c.FirstCommits)
	return c
}

func (c Checkout) hasCommit(ctx context.Context, commit string) bool {
	return commit != "" && c.Head != "" && ask(ctx, c.Path, "rev-parse", "--verify", "--quiet", commit+"^{commit}") != ""
}

// wasCloned tells that git clone made the checkout, so that it did not grow from what its folder held before.
func (c Checkout) wasCloned(ctx context.Context) bool {
	return c.Remote != "" && strings.Contains("\n"+ask(ctx, c.Path, "log", "--walk-reflogs", "--format=%gs", "HEAD", "--"), "\nclone: ")
}

func ask(ctx context.Context, dir string, args ...string) string {
	return strings.TrimSpace(git.Ask(ctx, dir, args...))
}
