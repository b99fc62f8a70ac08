package outlined

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var _ = declare(func() *language {
	return &language{
		Name: "powershell", Title: "PowerShell",
		Aliases: "pwsh", Extensions: ".ps1 .psm1 .psd1", Interpreters: "pwsh",
		Comments: []string{"#", "<# #>"}, WordChars: "-$", IgnoreCase: true,
		Strings: []quote{
			{Open: `"`, Close: `"`, Escape: '`', Kind: manyLines, Hole: "$("}, {Open: `'`, Close: `'`, Kind: manyLines},
			{Open: `@"`, Close: "\n\"@", Kind: manyLines}, {Open: `@'`, Close: "\n'@", Kind: manyLines},
		},
		Reserved:  "if elseif else foreach for while switch return param try catch finally throw begin process end",
		Modifiers: "static hidden return", Calls: command, Selectors: ". ::", Self: "$this",
		New: "new", Modules: modules{Locate: locateBesideScript, Includes: true, Sharing: everywhere, PackageFiles: ".psm1"},
		Forms: `
			Function                 function|filter|workflow [[ global|script|local|private : ]]? NAME:TEXT
			Class                    class NAME [[ : BASE:PATH ]]?
			Enum                     enum NAME
			Import/opens             [[ . !GLUED || import-module -name? || using module ]] [[ ( join-path $psscriptroot ]]? NAME:TEXT
			Method/in:Class          [..]? NAME (..) [[ : WORD (..) ]]? &{
			Field/line               [..]* NAME
			Field/line/in:Enum       NAME
			Variable/once/global     [..]* $script|$global : NAME =
			Region/top               param &(
			Variable/item/in:Section [..]* &$.. NAME
			Variable/once/outer      [..]* &$.. !$null !$_ NAME [[ , NAME ]]* =
			Local                    [..]* &$.. NAME =
		`,
	}
})

// locateBesideScript finds a path from the script's folder, which PowerShell calls $PSScriptRoot.
func locateBesideScript(env facts.Env, from, spec string) string {
	if variable, rest, ok := strings.Cut(strings.ReplaceAll(spec, `\`, "/"), "/"); ok && strings.EqualFold(variable, "$PSScriptRoot") {
		spec = "./" + rest
	}
	return extract.SearchPath{Suffixes: []string{".psm1", ".ps1"}}.Find(env, from, spec)
}
