package outlined

import (
	"path"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var _ = declare(func() *language {
	return &language{
		Name: "r", Title: "R",
		Extensions: ".r", Filenames: ".Rprofile", Interpreters: "Rscript", Claims: unless(".r", "REBOL", "Rebol", "#include ", "resource '", "data '"),
		Comments: hashComments, Strings: []quote{longDouble, longSingle, {Open: "`", Close: "`"}}, WordChars: ".",
		Reserved: "if else for while repeat function return", Calls: parentheses, Selectors: "$ ::: ::", Self: "self private", Super: "super", New: "new", Constructor: "initialize",
		Modules: modules{Sharing: inFolder, Implicit: packageOfR},
		Forms: `
			Function                [[ NAME || NAME:STRING ]] <<-|<-|= NL function|\ &(
			Function/outer/anywhere function &(
			Class/outer             NAME <-|= NL [[ WORD :: ]]? R6Class|setRefClass|setClass [[ ( ... inherit|contains = NL [[ BASE || ANY ]] ]]?
			Class                   setClass ( NL NAME:STRING
			Function                setGeneric|setMethod ( NL NAME:STRING
			Import/opens            source ( NAME:STRING
			Import                  library|require|requireNamespace ( NAME:TEXT
			Variable/once           [[ NAME || NAME:STRING ]] <-|<<-
			Variable/once/outer     NAME = !=
			Local                   for ( NAME in
		`,
	}
})

// packageOfR shows the code in a package's R folder to its tests, examples and vignettes.
func packageOfR(env facts.Env, from string) []facts.Target {
	for folder := path.Dir(from); ; folder = path.Dir(folder) {
		if code := path.Join(folder, "R"); env.HasFolder(code) {
			return []facts.Target{{Namespace: code}}
		}
		if folder == path.Dir(folder) {
			return nil
		}
	}
}
