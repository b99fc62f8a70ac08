package scala

import (
	"regexp"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
)

var maskRareSyntax = treewalk.Masking(func() []treewalk.Mask {
	return []treewalk.Mask{
		treewalk.NewMask("enum ", `\b((?:private|protected)(?:\[\w+\])? +enum) `, "enum"),
		treewalk.NewMask("=> }", `\{ *(\w+(?: *: *[\w.\[\], ]+)? *=>) *\}`, ""),
		treewalk.NewMask("end ", `(?m)^[ \t]*(end) [-+*/<>=]`, "fin"),
		// A given with a body is read as one with a block, whose definitions are then taken for members.
		treewalk.NewMask("given ", `(?m)^[ \t]*(?:\w+ )*given [^\n={]* (with) *\{`, "="),
		treewalk.NewMask("given ", `(?m)^[ \t]*(?:\w+ )*given [^\n{]*[\w\]](:) *$`, "="),
	}
})

var lateEquals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\n([ \t]*)= `) })

// maskNewSyntax respells what the grammar lacks, and moves an equals sign that starts a line to the end of the one before.
func maskNewSyntax(source string) string {
	return lateEquals().ReplaceAllString(maskRareSyntax(source), "=\n$1 ")
}
