package derived

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const (
	mostCommits = 5000
	// A commit of more files than this is a sweep, such as a reformatting, and couples none of them.
	largestCoupledCommit = 20
	// FewCommits is how many commits two files must share to be coupled.
	FewCommits    = 3
	leastCoupling = 0.3
)

// Activity is how many of the latest commits changed something, and when the last did, in Unix seconds.
type Activity struct{ Changes, Last int }

func (a Activity) with(commit git.Commit) Activity {
	return Activity{a.Changes + 1, max(a.Last, int(commit.Time))}
}

// History is what the latest commits say about the files.
type History struct {
	Commits int
	Files   map[string]Activity
	pairs   map[[2]string]Activity
}

// ReadHistory runs git log again only when HEAD has moved.
func ReadHistory(ctx context.Context, g *snapshot.Graph, root string) (*History, error) {
	repository, err := git.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	head := repository.Head(ctx)
	return remembered(g.Base(), "history", head, func() (*History, error) {
		if head == "" {
			return &History{}, ctx.Err()
		}
		commits, err := repository.History(ctx, mostCommits)
		return newHistory(commits), err
	})
}

func newHistory(commits []git.Commit) *History {
	h := &History{Commits: len(commits), Files: map[string]Activity{}, pairs: map[[2]string]Activity{}}
	for _, commit := range commits {
		slices.Sort(commit.Files)
		for i, file := range commit.Files {
			h.Files[file] = h.Files[file].with(commit)
			for j := 0; j < i && len(commit.Files) <= largestCoupledCommit; j++ {
				pair := [2]string{commit.Files[j], file}
				h.pairs[pair] = h.pairs[pair].with(commit)
			}
		}
	}
	maps.DeleteFunc(h.pairs, func(pair [2]string, together Activity) bool {
		return together.Changes < FewCommits || h.coupling(pair) < leastCoupling
	})
	return h
}

// coupling is the share of the less changed file's commits that also changed the other.
func (h *History) coupling(pair [2]string) float64 {
	return float64(h.pairs[pair].Changes) / float64(min(h.Files[pair[0]].Changes, h.Files[pair[1]].Changes))
}

// CoChanges returns a FILE_CHANGES_WITH edge for each pair of files that tend to change together.
func (h *History) CoChanges(g *snapshot.Graph) (*graph.Unit, error) {
	return unitOf(g.Base(), "co-changes", h, func() (edges []graph.Edge, _ error) {
		byPath := func(a, b [2]string) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }
		for _, pair := range slices.SortedFunc(maps.Keys(h.pairs), byPath) {
			together := h.pairs[pair]
			edges = append(edges, graph.Edge{
				From: graph.FileID(pair[0]), To: graph.FileID(pair[1]), Type: graph.FileChangesWith,
				Props: graph.NewProps().Int("co_changes", together.Changes).Float("coupling_score", rounded(h.coupling(pair))).
					Int("last_co_change", together.Last).Done(),
			})
		}
		return edges, nil
	})
}

func rounded(score float64) float64 { return math.Round(score*1000) / 1000 }
