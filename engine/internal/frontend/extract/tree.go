package extract

import (
	"iter"
	"slices"
	"strings"
)

// TreeNode is the part of a syntax tree's node that the shared helpers need.
type TreeNode[N any] interface {
	Text() string
	Line() int
	EndLine() int
	Exists() bool
	IsComment() bool
	Previous() N
	Errors() iter.Seq[N]
}

// ReportErrors records the lines of a tree that did not parse.
func ReportErrors[N TreeNode[N]](b *Builder, root N) {
	for broken := range root.Errors() {
		b.Gap(SyntaxErrors, broken.Line(), broken.EndLine())
	}
}

// CommentAbove returns the comments that stand on their own lines directly above a node.
func CommentAbove[N TreeNode[N]](node N) string {
	var comments []string
	for line, above := node.Line(), node.Previous(); above.IsComment() && above.EndLine() >= line-1; {
		before := above.Previous()
		if before.Exists() && !before.IsComment() && before.EndLine() == above.Line() {
			break
		}
		comments = append(comments, above.Text())
		line, above = above.Line(), before
	}
	slices.Reverse(comments)
	return strings.Join(comments, "\n")
}
