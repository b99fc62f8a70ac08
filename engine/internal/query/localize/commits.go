package localize

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/atomicfile"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/wire"
)

const (
	mostCommits   = 5000
	commitsFile   = "commits.bin"
	commitsFormat = "cbmcommits1"
)

// keptHistory is the history of one project at the commit that was last checked out.
type keptHistory struct {
	sync.Mutex
	head    string
	history *History
}

type historyKey struct{}

// ReadHistory returns nil for a project that git does not track. The commits are saved in cacheDir,
// so that git is asked only for those that are new.
func ReadHistory(ctx context.Context, g *snapshot.Graph, root, cacheDir string) *History {
	repository, err := git.Open(ctx, root)
	if err != nil {
		return nil
	}
	head := repository.Head(ctx)
	kept := snapshot.Memo(g.Base(), historyKey{}, func() *keptHistory { return new(keptHistory) })
	kept.Lock()
	defer kept.Unlock()
	if kept.head != head && head != "" {
		commits, err := commitsUpTo(ctx, repository, head, filepath.Join(cacheDir, commitsFile))
		if err != nil {
			slog.Debug("ranking goes without the history", "cause", err)
			return nil
		}
		kept.head, kept.history = head, NewHistory(commits)
	}
	return kept.history
}

func commitsUpTo(ctx context.Context, repository *git.Repository, head, file string) ([]git.Change, error) {
	savedHead, saved := loadCommits(file)
	if savedHead == head {
		return saved, nil
	}
	if savedHead != "" && !repository.IsAncestor(ctx, savedHead) {
		savedHead, saved = "", nil
	}
	commits, err := repository.Log(ctx, savedHead, mostCommits)
	if err != nil {
		return nil, err
	}
	commits = append(commits, saved...)
	commits = commits[:min(len(commits), mostCommits)]
	if err := saveCommits(file, head, commits); err != nil {
		slog.Warn("the history was not saved, so the next process will read it again", "error", err)
	}
	return commits, nil
}

// loadCommits gives no head for a file that is missing or damaged.
func loadCommits(file string) (head string, commits []git.Change) {
	data, _ := os.ReadFile(file)
	r := wire.NewReader(string(data))
	if r.Text() != commitsFormat {
		return "", nil
	}
	head = r.Text()
	commits = wire.ReadList(r, func(commit *git.Change) {
		commit.Subject = r.Text()
		commit.Files = wire.ReadList(r, func(file *string) { *file = r.Text() })
	})
	if r.Err() != nil {
		return "", nil
	}
	return head, commits
}

func saveCommits(file, head string, commits []git.Change) error {
	var w wire.Writer
	w.Text(commitsFormat)
	w.Text(head)
	wire.WriteList(&w, commits, func(commit *git.Change) {
		w.Text(commit.Subject)
		wire.WriteList(&w, commit.Files, func(file *string) { w.Text(*file) })
	})
	return atomicfile.WriteUnsynced(file, w.Bytes)
}
