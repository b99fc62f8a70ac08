package derived

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Branch returns the Branch node of what is checked out, and the project's HAS_BRANCH edge to it.
func Branch(ctx context.Context, g *snapshot.Graph, root string) (*graph.Unit, error) {
	name, props, err := Checkout(ctx, root)
	if err != nil {
		return nil, err
	}
	return remembered(g.Base(), "branch", props, func() (*graph.Unit, error) {
		node := graph.Node{
			ID: graph.NamedID(graph.Branch, name), Label: graph.Branch, Name: name,
			Qualifier: "__branch__", Leaf: strings.ReplaceAll(name, "/", "-"), Props: props,
		}
		edge := graph.Edge{From: graph.FolderID("."), To: node.ID, Type: graph.HasBranch, Props: props}
		return &graph.Unit{Path: graph.PassPath("branch"), Nodes: []graph.Node{node}, Edges: []graph.Edge{edge}}, nil
	})
}

// Checkout names and describes what is checked out in a folder, which git need not track.
func Checkout(ctx context.Context, root string) (name string, _ graph.Props, _ error) {
	repository, err := git.Open(ctx, root)
	props := graph.NewProps().Bool("root_exists", true).Bool("is_git", err == nil)
	if errors.Is(err, git.ErrNoRepository) {
		return "working-tree", props.Text("canonical_root", root).Done(), nil
	} else if err != nil {
		return "", "", err
	}
	branch, isLinked, mainTree := repository.Branch(ctx), repository.GitDir != repository.CommonDir, repository.Top
	if isLinked {
		mainTree = strings.TrimSuffix(repository.CommonDir, string(filepath.Separator)+".git")
	}
	// A branch that shares no history with the default one has no base.
	base, _ := repository.MergeBase(ctx, cmp.Or(repository.DefaultBranch(ctx), "HEAD"))
	props.Text("branch", branch).Text("head_sha", repository.Head(ctx)).Text("base_sha", base).
		Bool("is_worktree", isLinked).Bool("is_detached", branch == "").
		Text("canonical_root", mainTree).Text("worktree_root", repository.Top).Text("git_common_dir", repository.CommonDir)
	return cmp.Or(branch, "detached"), props.Done(), ctx.Err()
}
