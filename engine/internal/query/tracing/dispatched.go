package tracing

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/references"
)

// withoutCallers drops the calls that the trace lists already, or counts as hidden tests.
func (t *tracer) withoutCallers(calls []references.Site) []references.Site {
	if len(calls) == 0 {
		return nil
	}
	type place struct {
		file string
		line int
	}
	listed := map[place]bool{}
	walk := query.Trace{Graph: t.g, Inbound: true, Depth: 1, Types: t.Follows(), IncludeTests: true}
	for _, step := range walk.From(t.Starts).Steps {
		for _, line := range step.Lines {
			listed[place{t.g.File(step.Node), line}] = true
		}
	}
	return slices.DeleteFunc(calls, func(call references.Site) bool {
		return listed[place{call.File, call.Line}]
	})
}
