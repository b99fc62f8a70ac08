package extract

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

const (
	maxMediaMentions = 1000
	maxMediaPath     = 200
)

// mentionMedia records the paths of images, sounds and videos. Every language writes them alike, so it reads the plain text.
func (b *Builder) mentionMedia(text string) {
	var seen map[string]bool
	line, counted := 1, 0
	for at := 0; len(seen) < maxMediaMentions; {
		dot := strings.IndexByte(text[at:], '.')
		if dot < 0 {
			return
		}
		dot += at
		at = dot + 1
		for at < len(text) && isNameByte(text[at]) {
			at++
		}
		if source.MediaKind(text[dot:at]) == "" {
			continue
		}
		start := dot
		for start > 0 && dot-start < maxMediaPath && (isNameByte(text[start-1]) || strings.IndexByte("./-@+", text[start-1]) >= 0) {
			start--
		}
		if seen == nil {
			seen = b.mentioned()
		}
		// What starts with two slashes is the rest of an address.
		if file := strings.TrimPrefix(text[start:at], "./"); start < dot && !seen[file] && !strings.HasPrefix(file, "//") {
			seen[file] = true
			line += strings.Count(text[counted:at], "\n")
			counted = at
			b.file.Refs = append(b.file.Refs, facts.Ref{Kind: facts.MentionRef, Expr: b.String(0, file), Line: int32(line)})
		}
	}
}

func isNameByte(c byte) bool {
	return (c|0x20 >= 'a' && c|0x20 <= 'z') || (c >= '0' && c <= '9') || c == '_' || c >= 0x80
}

// mentioned has the media that a document's sections have named already.
func (b *Builder) mentioned() map[string]bool {
	files := map[string]bool{}
	for _, ref := range b.file.Refs {
		if text := b.file.Exprs[ref.Expr].Text; ref.Kind == facts.MentionRef && source.IsMedia(text) {
			files[strings.TrimPrefix(text, "./")] = true
		}
	}
	return files
}
