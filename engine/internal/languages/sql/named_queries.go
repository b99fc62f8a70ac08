package sql

import (
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/sqltext"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

var queryHeader = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(?:--|/\*|#) name: (\w+) :\w+`) })

// namedQuery reads a statement of sqlc, if the next token starts one: a comment above gives it a name.
func (r *reader) namedQuery() bool {
	header := queryHeader().FindStringSubmatch(r.CommentAbove(r.At))
	if header == nil {
		return false
	}
	first, line := r.At, r.Peek(0).Line()
	r.Open(extract.Definition{Label: graph.Variable, Name: header[1], Flags: graph.Exported, StartLine: max(1, line-1), Unbound: true})
	r.Signal(line, &signals.Dispatch{Key: signals.NamedQueryKey("sqlc", header[1]), Role: signals.Serves, Via: "sqlc"})
	for r.step(); !r.Done() && !r.Is(";") && !strings.Contains(r.CommentAbove(r.At), " name: "); {
		r.step()
	}
	// The tables have their edges from the resolver.
	for _, use := range sqltext.Uses(r.Spelling(first, r.At)) {
		r.Signal(line, &signals.TableUse{Rows: signals.Rows{Table: use.Table}, Read: use.Read, Written: use.Written, Possible: use.Possible, Via: "sqlc"})
	}
	r.close()
	return true
}
