package outlined

import (
	"path"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var _ = declare(func() *language {
	return &language{
		Name: "scss", Title: "SCSS",
		Extensions: ".scss",
		Comments:   styleComments, Strings: scriptStrings, WordChars: "-$", Calls: parentheses, Modules: modules{Locate: locatePartial},
		Forms: sassForms,
	}
})

var styleComments = []string{"_//", "/* */"}

const sassForms = `
		Import/binds        @use NAME:STRING [[ as ALIAS ]]?
		Import/opens        @import|@forward NAME:STRING [[ , NL NAME:STRING ]]*
		Function            @mixin|@function NAME
		Call                @include [[ OWNER . ]]? NAME
		Variable/outer      &$.. NAME :
		Class/once          .|% GLUED NAME
		Class/once/anywhere . GLUED !$.. NAME !( &[[ ... !GLUED { ]]
	`

// locatePartial finds a style sheet, whose name may have an underscore that its import leaves out.
func locatePartial(env facts.Env, from, spec string) string {
	search := extract.SearchPath{Suffixes: []string{".scss", ".sass", "/_index.scss", "/index.scss"}}
	if file := search.Find(env, from, path.Join(path.Dir(spec), "_"+path.Base(spec))); file != "" {
		return file
	}
	return search.Find(env, from, spec)
}
