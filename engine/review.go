package engine

import (
	"context"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
)

type (
	// ReviewRequest asks for the review of a change.
	ReviewRequest = tools.ReviewRequest
	// ReviewReply is a review, ready to print.
	ReviewReply = tools.ReviewReply
)

// ReviewFormats names the forms that Review writes.
func ReviewFormats() []string { return slices.Clone(tools.ReviewFormats) }

// Review gives the result of detect_changes in a form for people or for CI.
func (e *Engine) Review(ctx context.Context, request ReviewRequest) (ReviewReply, error) {
	return tools.Review(ctx, e.workspace, request)
}
