package outline

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func (s *scanner) describe(opened *block, name string, lead, at int, c capture) extract.Definition {
	d := extract.Definition{
		Label: opened.label, Name: name, StartLine: int(s.tokens[at].line),
		Unbound: opened.label == graph.Section || opened.unbound || s.Data,
	}
	if opened.extent != Next && opened.extent != Open {
		d.EndLine = s.lastLine(min(opened.end, len(s.tokens)-2))
	}
	if s.Data {
		return d
	}
	first := at
	for first > lead && !s.tokens[first].first {
		first--
	}
	// A variable's value may be a secret, so its signature stops at its name.
	last := c.end - 1
	if opened.label == graph.Variable || opened.label == graph.Field {
		d.Type, d.Value = s.variable(c)
	} else {
		last = s.endOfHead(last, opened.end)
	}
	if opened.label.IsCallable() {
		d.Type = s.resultType(c)
	}
	d.Signature, d.Doc = s.source[s.tokens[first].start:s.tokens[last].end], s.commentAbove(lead)
	d.Owner = s.b.Name(s.spelling(cmp.Or(s.captured(ownerRole), s.top().extends)))
	d.Traits = s.traits(opened, name)
	if (opened.label == graph.Type || opened.label == graph.Module) && s.captured(typeRole) != "" {
		d.Type, d.Traits = s.capturedType(), d.Traits|facts.Alias
	}
	if head := s.code[s.tokens[first].start:s.tokens[c.first].start]; !strings.Contains(head, "private") &&
		!s.top().holdsCode() && name[0] != '_' && !d.Unbound {
		d.Flags |= graph.Exported
	}
	if opened.label == graph.Function && s.key(name) == "main" {
		d.Flags |= graph.EntryPoint
	}
	return d
}

func (s *scanner) traits(opened *block, name string) (traits facts.Traits) {
	if opened.declaration {
		traits |= facts.Declaration
	}
	if opened.hidden {
		traits |= facts.Hidden
	}
	if len(s.open) == 1 && s.keepsToItself(opened, name) {
		traits |= facts.Private
	}
	return traits
}

// endOfHead finds the last token before a definition's body.
func (s *scanner) endOfHead(last, limit int) int {
	for stop := min(limit, last+maxHeadTokens); last < stop; {
		next := last + 1
		if s.tokens[next].first || s.is(next, '{') || s.is(next, ';') || s.is(next, '=') || s.after(next)-1 > stop {
			break
		}
		last = s.after(next) - 1
	}
	return last
}

// commentAbove is the comments on the lines directly above a token. Nothing else lies between two tokens.
func (s *scanner) commentAbove(at int) string {
	if !s.tokens[at].first {
		return ""
	}
	gap := s.source[:s.tokens[at].start]
	if at > 0 {
		_, gap, _ = strings.Cut(gap[s.tokens[at-1].end:], "\n")
	}
	if blank := strings.LastIndex(gap, "\n\n"); blank >= 0 {
		gap = gap[blank:]
	}
	return strings.TrimSpace(gap)
}
