package ctags

import (
	"path"
	"regexp"
	"strings"
)

// comparison pairs one of our languages with a parser of Ctags.
type comparison struct {
	language, parser string
	// rows are lines of "title: kinds of Ctags [outside kinds of scope] = our labels", for the kinds that both know.
	rows string
	// qualifiers join a name to its owner, and marks are the sigils and brackets that one side leaves out of it.
	qualifiers, marks string
	// respell gives the names that a tag of Ctags holds, where it writes more than a name.
	respell func(tag string) []string
	// options turn off the other spellings under which Ctags repeats a name.
	options []string
}

// parserOf picks the parser for a file's layout, where Ctags has one for each and cannot tell them apart.
func (c comparison) parserOf(s sample) string {
	switch {
	case c.language == "cobol" && isFreeForm(s.text):
		return "CobolFree"
	case c.language == "meson" && path.Base(s.path) != "meson.build":
		return "MesonOptions"
	case path.Ext(s.path) == ".lhs":
		return "LiterateHaskell"
	}
	return c.parser
}

// isFreeForm tells whether code starts in the columns that fixed-form COBOL keeps for sequence numbers.
func isFreeForm(cobol string) bool {
	const indicator = 6
	for line := range strings.Lines(cobol) {
		if len(line) > indicator && !strings.ContainsAny(line[indicator:indicator+1], " */-Dd\t\n") {
			return true
		}
	}
	return false
}

var (
	className = regexp.MustCompile(`\.(-?[A-Za-z_][\w-]*)`)
	link      = regexp.MustCompile(`!?\[([^\]]*)\]\([^)]*\)`)
	arity     = regexp.MustCompile(`//?\d+$`)
)

func classesOf(selector string) (classes []string) {
	for _, match := range className.FindAllStringSubmatch(selector, -1) {
		classes = append(classes, match[1])
	}
	return classes
}

func withoutLinks(heading string) []string { return []string{link.ReplaceAllString(heading, "$1")} }

func withoutArity(predicate string) []string { return []string{arity.ReplaceAllString(predicate, "")} }

const (
	headings = "sections: title subtitle chapter section subsection subsubsection l4subsection l5subsection = Section"

	cRows = `
		functions: function method = Function Method
		types: class struct union enum typedef alias interface protocol implementation = Class Struct Enum Type Interface
		fields: member field property = Field
		variables: variable enumerator = Variable Enumerator
		macros: macro = Macro`
	scriptRows = `
		functions: function method generator getter setter = Function Method
		classes: class = Class
		types: interface enum alias = Interface Enum Type`
	sqlRows = `
		tables and types: table type subtype domain record = Table Type
		columns: field = Field
		views: view = View
		routines: function procedure trigger prototype = Function Method
		packages: package = Module`
	verilogRows = `
		modules: module interface package program = Module
		functions: function task prototype = Function Method
		signals and constants: port net register constant event member outside function task prototype = Variable Field
		macros: define = Macro
		classes: class ifclass = Class
		types: typedef struct enum = Type`
)

var comparisons = []comparison{
	{language: "actionscript", parser: "Flex", rows: `
		functions: function method property = Function Method
		types: class interface = Class Interface
		variables: variable constant = Variable Field`},
	{language: "ada", parser: "Ada", qualifiers: ".", rows: `
		subprograms: subprogram subprogspec entry entryspec = Function Method
		packages: package packspec = Module
		types: type typespec subtype subspec task taskspec protected protectspec = Type Struct Enum
		objects: variable varspec constant exception component literal outside subprogram entry task identifier anon = Variable Field Enumerator`},
	{language: "asciidoc", parser: "Asciidoc", rows: headings},
	{language: "assembly", parser: "Asm", marks: ".", rows: `
		labels: label = Function
		macros and constants: macro define = Macro Variable`},
	{language: "autoit", parser: "AutoIt", marks: "$", rows: `
		functions: func = Function
		variables: global = Variable`},
	{language: "awk", parser: "Awk", rows: "functions: function = Function"},
	{language: "bash", parser: "Sh", rows: "functions: function = Function"},
	{language: "batch", parser: "DosBatch", rows: `
		labels: label = Function
		variables: variable = Variable`},
	{language: "bibtex", parser: "BibTeX", rows: "entries: article book booklet conference inbook incollection inproceedings manual mastersthesis misc phdthesis proceedings techreport unpublished online = Variable"},
	{language: "c", parser: "C", rows: cRows},
	{language: "clojure", parser: "Clojure", rows: `
		functions: function = Function
		macros: macro = Macro`},
	{language: "cmake", parser: "CMake", rows: `
		functions and targets: function target = Function
		macros: macro = Macro
		variables: variable option outside function macro = Variable`},
	{language: "cobol", parser: "Cobol", rows: `
		programs and paragraphs: program section paragraph = Function
		data: data group fd = Variable`},
	{language: "commonlisp", parser: "Lisp", rows: `
		functions: function generic method = Function Method
		macros: macro = Macro
		types: class struct type = Class Struct Type
		variables: variable const parameter = Variable`},
	{language: "cpp", parser: "C++", qualifiers: "::", rows: cRows},
	{language: "csharp", parser: "C#", rows: `
		methods: method = Function Method
		types: class struct interface enum = Class Struct Interface Enum
		fields: field property event enumerator = Field Enumerator`},
	{language: "css", parser: "CSS", respell: classesOf, rows: "classes: class id selector = Class"},
	{language: "cuda", parser: "CUDA", rows: cRows},
	{language: "d", parser: "D", rows: `
		functions: function prototype = Function Method
		types: class struct union interface enum alias = Class Struct Interface Enum Type
		templates: template = Macro
		variables and fields: variable member enumerator = Variable Field Enumerator`},
	{language: "devicetree", parser: "DTS", rows: "labels: label = Variable"},
	{language: "diff", parser: "Diff", qualifiers: "/", rows: "files: modifiedFile newFile deletedFile = Section"},
	{language: "eiffel", parser: "Eiffel", rows: `
		classes: class = Class
		features: feature = Method Field`},
	{language: "elisp", parser: "EmacsLisp", rows: `
		functions: function subst inline alias minorMode derivedMode = Function
		macros: macro = Macro
		variables: variable const custom face varalias = Variable`},
	{language: "elixir", parser: "Elixir", qualifiers: ".", rows: `
		modules: module protocol = Module
		functions: function delegate callback = Function
		macros: macro guard = Macro
		types: type = Type`},
	{language: "elm", parser: "Elm", rows: `
		functions: function port outside function = Function
		types: type alias = Type`},
	{language: "erlang", parser: "Erlang", rows: `
		functions: function = Function
		macros: macro = Macro
		records: record = Struct
		types: type = Type`},
	{language: "forth", parser: "Forth", rows: `
		words: word = Function
		variables: variable constant = Variable`},
	{language: "fortran", parser: "Fortran", rows: `
		procedures: function subroutine program entry prototype = Function Method
		modules: module submodule = Module
		types: type = Struct
		interfaces: interface = Interface
		variables and components: variable component enumerator outside function subroutine program prototype = Variable Field Enumerator`},
	{language: "gdscript", parser: "GDScript", rows: `
		functions and signals: method signal = Function Method
		types: class enum = Class Enum
		variables: variable const enumerator = Variable Field Enumerator`},
	{language: "go", parser: "Go", rows: `
		functions: func methodSpec = Function Method
		types: struct interface type talias = Struct Interface Type
		fields: member anonMember = Field
		variables: var const = Variable`},
	{language: "haskell", parser: "Haskell", marks: "()", rows: `
		functions and selectors: function = Function Method Field
		types: type = Type`},
	{language: "haxe", parser: "Haxe", rows: `
		functions: method = Function Method
		types: class interface enum typedef = Class Interface Enum Type
		variables: variable = Variable Field`},
	{language: "hcl", parser: "Terraform", qualifiers: ".", rows: "blocks: resource data module output provider variable local = Resource Variable Module"},
	{language: "html", parser: "HTML", rows: "headings: heading1 heading2 heading3 = Section"},
	{language: "ini", parser: "Iniconf", rows: `
		sections: section = Section
		keys: key = Variable`},
	{language: "java", parser: "Java", rows: `
		methods: method = Function Method
		types: class interface enum annotation = Class Interface Enum
		fields: field enumConstant = Field Enumerator`},
	{language: "javascript", parser: "JavaScript", qualifiers: ".", rows: scriptRows},
	{language: "json", parser: "JSON", rows: "top-level keys: array boolean number object string null outside array object = Variable"},
	{language: "julia", parser: "Julia", qualifiers: ".", rows: `
		functions: function = Function Method
		macros: macro = Macro
		types: struct type = Struct Type
		modules: module = Module
		constants: constant = Variable
		fields: field = Field`},
	{language: "kconfig", parser: "Kconfig", options: []string{"--extras-Kconfig=-{configPrefixed}"}, rows: "options: config variable = Variable"},
	{language: "kotlin", parser: "Kotlin", rows: `
		functions: method = Function Method
		types: class interface object typealias = Class Interface Enum Type
		properties: constant variable outside method = Variable Field Enumerator`},
	{language: "latex", parser: "Tex", marks: `\`, rows: `
		sections: part chapter section subsection subsubsection paragraph subparagraph = Section
		commands: command environment operator theorem = Macro`},
	{language: "linkerscript", parser: "LdScript", rows: `
		sections: section = Section
		symbols: symbol = Variable`},
	{language: "lua", parser: "Lua", qualifiers: ". :", rows: "functions: function = Function Method"},
	{language: "m4", parser: "M4", rows: "macros: macro = Macro"},
	{language: "makefile", parser: "Make", rows: `
		targets: target = Function
		variables: macro = Variable Macro`},
	{language: "markdown", parser: "Markdown", respell: withoutLinks, rows: headings},
	{language: "matlab", parser: "MatLab", rows: `
		functions: function = Function Method
		classes: class = Class`},
	{language: "meson", parser: "Meson", rows: `
		targets: project build custom test benchmark run = Function
		variables and options: variable array boolean combo feature integer string = Variable`},
	{language: "nasm", parser: "Asm", marks: ".", rows: `
		labels and constants: label define = Function Variable
		macros: macro = Macro`},
	{language: "nsis", parser: "NSIS", rows: `
		functions: function = Function
		macros: macro = Macro
		sections: section sectionGroup = Section
		variables: variable definition langstr = Variable`},
	{language: "objective-c", parser: "ObjectiveC", rows: `
		functions: function method class outside interface = Function Method
		classes: interface implementation protocol = Class Interface`},
	{language: "ocaml", parser: "OCaml", rows: `
		values: function var val = Function Variable
		types: type = Type
		modules: module = Module Interface`},
	{language: "odin", parser: "Odin", rows: `
		procedures: proc = Function
		types: struct union enum type = Struct Enum Type
		variables: const var = Variable
		fields: member enumerator = Field Enumerator`},
	{language: "org", parser: "Org", rows: "sections: part chapter section subsection subsubsection paragraph subparagraph = Section"},
	{language: "pascal", parser: "Pascal", qualifiers: ".", rows: "routines: function procedure = Function Method"},
	{language: "perl", parser: "Perl", qualifiers: "::", rows: "subroutines: subroutine = Function Method"},
	{language: "php", parser: "PHP", rows: `
		functions: function = Function Method
		types: class interface trait enum = Class Interface Enum`},
	{language: "plsql", parser: "SQL", qualifiers: ".", rows: sqlRows},
	{language: "powershell", parser: "PowerShell", marks: "$", rows: `
		functions: function filter = Function
		types: class enum = Class Enum
		variables: variable enumlabel outside function filter = Variable Enumerator`},
	{language: "prolog", parser: "Prolog", respell: withoutArity, qualifiers: ":", rows: "predicates: predicate grammar = Function Method"},
	{language: "properties", parser: "JavaProperties", rows: "keys: key = Variable"},
	{language: "protobuf", parser: "Protobuf", rows: `
		types: message enum service = Struct Enum Interface
		methods: rpc = Function Method
		fields: field enumerator = Field Enumerator`},
	{language: "puppet", parser: "PuppetManifest", qualifiers: "::", rows: `
		classes: class = Class
		defined types: definition = Function
		type aliases: type = Type
		nodes: node = Section`},
	{language: "python", parser: "Python", rows: `
		functions: function member = Function Method
		classes: class = Class`},
	{language: "r", parser: "R", qualifiers: "$", rows: `
		functions: function method generic activeBindingFunc = Function Method
		classes: class = Class
		variables: globalVar vector list dataframe outside function method vector list dataframe = Variable`},
	{language: "raku", parser: "Raku", qualifiers: "::", marks: "!", rows: `
		routines: subroutine method submethod token rule = Function Method
		types: class role grammar = Class
		modules: module package = Module`},
	{language: "rexx", parser: "REXX", rows: "routines: subroutine = Function"},
	{language: "robot", parser: "Robot", options: []string{"--extras-Robot=-{whitespaceSwapped}"}, rows: `
		tests and keywords: testcase keyword = Function
		variables: variable = Variable`},
	{language: "roff", parser: "Man", rows: "sections: section subsection = Section"},
	{language: "rpmspec", parser: "RpmSpec", rows: "macros: macro global = Macro"},
	{language: "rst", parser: "ReStructuredText", rows: headings},
	{language: "ruby", parser: "Ruby", qualifiers: "::", rows: `
		methods: method singletonMethod accessor alias = Function Method
		classes: class = Class
		modules: module = Module
		constants: constant = Variable`},
	{language: "rust", parser: "Rust", rows: `
		functions: function method = Function Method
		types: struct enum interface typedef = Struct Enum Interface Type
		macros: macro = Macro`},
	{language: "scheme", parser: "Scheme", rows: "definitions: function = Function Variable Macro Struct"},
	{language: "scss", parser: "SCSS", marks: "$", rows: `
		mixins and functions: mixin function = Function
		variables: variable outside mixin function = Variable
		classes: class placeholder = Class`},
	{language: "sml", parser: "SML", rows: `
		functions and values: function value = Function Method Variable Field
		structures: structure functor signature = Module Interface
		types: type = Type
		exceptions: exception = Class`},
	{language: "sql", parser: "SQL", qualifiers: ".", marks: "[]", rows: sqlRows},
	{language: "systemverilog", parser: "SystemVerilog", qualifiers: "::", rows: verilogRows},
	{language: "tcl", parser: "Tcl", qualifiers: "::", rows: `
		procedures: procedure method = Function Method
		namespaces: namespace = Module
		classes: class = Class`},
	{language: "thrift", parser: "Thrift", rows: `
		types: struct union exception enum service typedef = Struct Enum Interface Type
		functions: function = Method
		fields: member enumerator = Field Enumerator
		constants: const = Variable`},
	{language: "toml", parser: "TOML", options: []string{"--languages=+TOML"}, rows: "tables: table arraytable = Section Class"},
	{language: "typescript", parser: "TypeScript", rows: scriptRows},
	{language: "typespec", parser: "TypeSpec", rows: `
		types: model interface enum union alias = Struct Interface Enum Type
		members and operations: operation property enumerator = Function Method Field Enumerator`},
	{language: "verilog", parser: "Verilog", rows: verilogRows},
	{language: "vhdl", parser: "VHDL", rows: `
		units: entity architecture package = Module
		subprograms: function procedure prototype = Function Method
		types: type subtype component = Type
		objects: signal constant variable port generic record alias outside function procedure prototype process = Variable Field`},
	{language: "vim", parser: "Vim", qualifiers: ". s:", rows: `
		functions: function = Function Method
		commands: command = Macro
		variables: variable constant = Variable`},
	{language: "vba", parser: "Basic", rows: `
		procedures: function = Function Method
		types: type enum = Struct Enum
		variables: constant variable = Variable Field`},
	{language: "vlang", parser: "V", rows: `
		functions: fn method = Function Method
		types: struct union interface enum alias = Struct Interface Enum Type
		constants: const = Variable
		fields: field enumerator = Field Enumerator`},
	{language: "xml", parser: "XML", rows: "ids: id root = Variable"},
	{language: "yacc", parser: "YACC", rows: `
		rules: label = Function
		tokens: token = Variable`},
	{language: "zsh", parser: "Zsh", rows: "functions: function = Function"},
}
