package outlined

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var _ = declare(func() *language {
	return &language{
		Name: "dart", Title: "Dart",
		Extensions: ".dart", Interpreters: "dart",
		Comments: slashComments, NestedComments: true, WordChars: "$",
		Strings:  []quote{tripleDouble, tripleSingle, holding("${", double), holding("${", single), {Open: "r'", Close: "'"}, {Open: `r"`, Close: `"`}},
		FreeForm: true, TypeFirst: true, Annotations: true, BareMembers: true,
		Modifiers: "abstract base sealed static final const late external covariant",
		Reserved:  "if else for while do switch case return throw catch assert new await yield is in rethrow default",
		Calls:     parentheses, Selectors: ". ?. !.", Self: "this", Super: "super", Modules: modules{Locate: locateDart, PrivateImports: true},
		Forms: `
			Import               import NAME:STRING deferred? as ALIAS [[ !; ANY ]]*
			Import/opens         import NAME:STRING [[ show ITEM [[ , ITEM ]]* ]]? [[ !; ANY ]]*
			Import/opens/public  export|part of? NAME:STRING [[ !; ANY ]]*
			Skip/line            library|part
			Class                [[ interface|mixin? class || mixin ]] NAME <..>? [[ extends|with|implements|on|, BASE:PATH <..>? ]]*
			Enum                 enum NAME
			Class                extension type const? NAME
			Extension            extension [[ !on WORD ]]? <..>? on NAME
			Type                 typedef [[ NAME <..>? = || TYPE? NAME ]]
			Method/in:Class,Enum factory? OF:UPPER . NAME (..)
			Method/in:Class,Enum TYPE operator NAME:== &(
			Function/outer       TYPE? get NAME &[[ {|=>|;|async ]]
			Function/outer       Future|FutureOr < OF:UPPER ?? > NAME <..>? (..) &[[ {|=>|;|async ]]
			Function/outer       [[ TYPE [[ Function (..) ?? ]]? || (..) ?? ]]? set? NAME:LOWER <..>? (..) &[[ {|=>|;|:|async|sync ]]
			Method/in:Class,Enum factory? NAME:UPPER (..) &[[ {|=>|;|: ]] !,
			Field/item/in:Enum   NAME (..)? &[[ ,|;|} ]]
			Function             TYPE NAME <..>? (..) &[[ {|=>|async ]]
			Variable             [[ final|const|var ]] NAME &=
			Variable             TYPE [[ Function (..) ?? ]]? NAME &[[ =|;|, ]] !=>
			Local/anywhere       for ( final|var? TYPE? NAME &in
			Local/anywhere       (|,|:|= ITEM:(..) async? &[[ {|=> ]]
		`,
	}
})

// locateDart finds "package:" paths below the lib folder of the pubspec.yaml that names the package.
func locateDart(env facts.Env, from, spec string) string {
	folder := path.Dir(from)
	if inPackage, ok := strings.CutPrefix(spec, "package:"); ok {
		var name string
		name, spec, _ = strings.Cut(inPackage, "/")
		manifest := extract.Nearest(from, env.Providers(DartPackageKey(name)))
		if manifest == "" {
			return ""
		}
		folder = path.Join(path.Dir(manifest), "lib")
	}
	return extract.SearchPath{}.At(env, path.Join(folder, spec))
}

// DartPackageKey is what a pubspec.yaml provides.
func DartPackageKey(name string) string { return "dart package:" + name }
