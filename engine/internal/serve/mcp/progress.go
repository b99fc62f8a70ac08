package mcp

import (
	"context"
	"math"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/tools"
)

const (
	progressMethod = "notifications/progress"
	wholeRun       = 100
	// leastStep keeps the number growing, as the protocol wants, through a step that cannot be counted.
	leastStep = 0.001
)

// stageSpans give each stage roughly its share of a first index's time, so that the total is the same from start to end.
var stageSpans = map[string]struct{ from, to float64 }{
	index.Discovering: {0, 2}, index.Parsing: {2, 60}, index.Resolving: {60, 85}, index.Joining: {85, 90}, index.Publishing: {90, 99},
}

// sendProgress gives the parameters of a notification to the client whose call ctx belongs to.
type sendProgress func(ctx context.Context, params map[string]any)

// sendProgress writes straight to the client, so that progress always comes before the result.
func (c *connection) sendProgress(_ context.Context, params map[string]any) {
	c.progressed.Store(true)
	c.out.send(map[string]any{"jsonrpc": mcp.JSONRPC_VERSION, "method": progressMethod, "params": params})
}

func progressReporter(ctx context.Context, token mcp.ProgressToken, send sendProgress) func(tools.Progress) {
	var sending sync.Mutex
	sent := -leastStep
	return func(p tools.Progress) {
		span := stageSpans[p.Stage]
		reached := span.from
		if p.Total > 0 {
			reached += (span.to - span.from) * float64(p.Done) / float64(p.Total)
		}
		sending.Lock()
		defer sending.Unlock()
		next := math.Round(max(reached, sent+leastStep)*1000) / 1000
		if next > wholeRun {
			return
		}
		sent = next
		send(ctx, map[string]any{"progressToken": token, "progress": sent, "total": wholeRun, "message": p.String()})
	}
}
