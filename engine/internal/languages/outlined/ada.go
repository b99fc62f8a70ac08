package outlined

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var _ = declare(func() *language {
	return &language{
		Name: "ada", Title: "Ada",
		Extensions: ".ada .adb .ads",
		Comments:   []string{"--"}, Strings: []quote{rawDouble, {Open: "'", Close: "'", Kind: oneCharacter}}, IgnoreCase: true, FreeForm: true,
		Blocks: indented, Continues: "is begin exception private record return renames with", Closes: "end", Modifiers: "not overriding private limited",
		Reserved: "if then elsif else for while loop case when return is in and or not null begin end exit raise body type new use with pragma access constant",
		Calls:    parentheses, Mentions: bareCalls, ReceiverFirst: true,
		Modules:    modules{Locate: locateAdaSpecification, Namespaces: true},
		Subscripts: true,
		Forms: `
			Module/braces                 package NAME renames OF:PATH
			Module/braces                 package NAME:PATH is new
			Module                        package body? NAME:PATH
			Import/opens                  use !all NAME:PATH [[ , NAME:PATH ]]*
			Import                        with NAME:PATH [[ , NAME:PATH ]]* ;
			Function/hidden/braces        with procedure|function [[ NAME || NAME:STRING ]]
			Function/declaration/braces   procedure|function|entry [[ NAME:PATH || NAME:STRING ]] (..)* [[ return [[ not null ]]? access? constant? OF:PATH [[ ' WORD ]]? ]]? &[[ ; || with [[ !is !; ANY ]]* ; ]]
			Function                      [[ procedure|function|entry || task body ]] [[ NAME:PATH || NAME:STRING ]]
			Region/indented               generic $
			Type/hidden/braces/in:Section type NAME
			Enum/braces                   type NAME is &[[ ( !< ]]
			Type/braces                   subtype NAME
			Type                          [[ type || task|protected type|body? ]] NAME (..)? [[ is abstract? limited? new BASE:PATH [[ and BASE:PATH ]]* ]]?
			Field/item/in:Enum            NAME &[[ ,|) ]]
			Variable/item                 [[ when .. => ]]? NAME [[ , NAME ]]* : != !in !out !declare !loop !for !while !begin
			Local                         for NAME
		`,
	}
})

// locateAdaSpecification picks the specification of a package that its body declares too.
func locateAdaSpecification(env facts.Env, from, spec string) string {
	files := slices.DeleteFunc(slices.Clone(env.Providers("ada:"+strings.ToLower(spec))), func(file string) bool { return path.Ext(file) == ".adb" })
	return extract.Nearest(from, files)
}
