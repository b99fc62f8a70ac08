package outline

import (
	"slices"
	"strconv"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// A form is a line "Action/option/option pattern"; pattern.go describes the pattern. The action is a node label,
// which defines each NAME, or one of these:
//
//	Import     imports each NAME, and binds ALIAS and each ITEM
//	Export     makes NAME what importing the file gives
//	Header     says which module the file is, and that it exports only each ITEM if there are any
//	Package    says which namespace the file's definitions belong to
//	Extension  makes the functions inside it methods of the type NAME
//	Region     opens a part of the file, which other forms know as "in:Section"
//	Alias      makes each NAME stand for the OF after it, or else for what it means outside the type
//	Call       calls NAME, a member of OWNER if that is captured
//	Use        refers to NAME; Write changes it
//	Local      declares each NAME and ITEM, which then hides a function of that name
//	This       makes NAME stand for the type or file around it
//	End        ends the innermost definition whose extent is Open
//	Skip       stops later forms from matching; with an extent, passes over all of it
//
// A Function within a type is a Method. A Variable within a type is a Field, and within a function a local.
// A function's ALIAS names its receiver, and a Type or Module with an OF is another name for that.
// The options are:
//
//	braces, indented, enclosed, line, item, next, open   the Extent
//	level:N      the extent of a section, which the next of level N or less ends
//	anywhere     need not start a statement
//	outer        not within a function, a variable or round or square brackets
//	top          not within any definition but a module
//	in:A,B       directly within a definition of one of these labels; for End, the labels that it ends
//	once         defines only the first of a name in its scope
//	global       a variable of the file, wherever it stands
//	hoisted      a Local that is also seen before it
//	declaration  a signature, whose body is elsewhere
//	hidden       known to the file's code, but no node
//	unbound      a node that no name leads to, such as a test, or a method of a function from elsewhere
//	returned     a type without a name that the function around it returns
//	whole        a type that the file stands for
//	opens        an Import that makes the module's members visible; a module or type whose members need no qualifier
//	public       the file passes on what it imports, despite Modules.PrivateImports
//	defines      an Import whose ALIAS is a variable too
//	binds        an Import or Header that binds the last part of the module's name
type form struct {
	action  action
	label   graph.Label
	program []instruction
	// seconds marks the bytes that the token after the first can start with. It turns most statements away at once.
	seconds [256]bool

	extent Extent
	level  int
	within []graph.Label

	anywhere, outer, top, once, global, hoisted, declaration, hidden, unbound, returned, whole, opens, public, defines, binds, hasExtent bool
}

type action uint8

const (
	defineAction action = iota
	importAction
	exportAction
	headerAction
	packageAction
	extensionAction
	regionAction
	aliasAction
	callAction
	useAction
	writeAction
	localAction
	thisAction
	endAction
	skipAction
)

var (
	actionNames = []string{"", "Import", "Export", "Header", "Package", "Extension", "Region", "Alias", "Call", "Use", "Write", "Local", "This", "End", "Skip"}
	extentNames = []string{"braces", "indented", "enclosed", "line", "item", "next", "open"}
)

// parseForm panics on a mistake, as forms are part of the program and each language's fixture compiles them.
func parseForm(line string, extent Extent) *form {
	pieces := strings.Fields(line)
	options := strings.Split(pieces[0], "/")
	f := &form{extent: extent, program: compilePattern(pieces[1:])}
	if i := slices.Index(actionNames, options[0]); i > 0 {
		f.action = action(i)
	} else {
		f.label = parseLabel(options[0])
	}
	for _, option := range options[1:] {
		f.setOption(option)
	}
	if f.label == graph.Field && f.within == nil && !f.top {
		f.outer, f.within = true, []graph.Label{graph.Class, graph.Struct, graph.Interface, graph.Type, graph.Table, graph.Model}
	}
	return f
}

func (f *form) setOption(option string) {
	switches := map[string]*bool{
		"anywhere": &f.anywhere, "outer": &f.outer, "top": &f.top, "once": &f.once, "global": &f.global, "hoisted": &f.hoisted,
		"declaration": &f.declaration, "hidden": &f.hidden, "unbound": &f.unbound, "returned": &f.returned, "whole": &f.whole,
		"opens": &f.opens, "public": &f.public, "defines": &f.defines, "binds": &f.binds,
	}
	name, value, _ := strings.Cut(option, ":")
	level, _ := strconv.Atoi(value)
	switch {
	case switches[name] != nil:
		*switches[name] = true
	case slices.Contains(extentNames, name):
		f.extent, f.hasExtent = Extent(slices.Index(extentNames, name)), true
	case name == "level" && level > 0:
		f.extent, f.level = Next, level
	case name == "in":
		for label := range strings.SplitSeq(value, ",") {
			f.within = append(f.within, parseLabel(label))
		}
	default:
		panic("outline: unknown option " + option)
	}
}

func parseLabel(name string) graph.Label {
	label, ok := graph.ParseLabel(name)
	if !ok {
		panic("outline: unknown action or label " + name)
	}
	return label
}

// extracts reads what the language gives from the heads of its forms, without compiling them.
func (l *Language) extracts() (found []string) {
	if l.Data {
		return []string{"keys"}
	}
	has := func(actions ...string) bool {
		return slices.ContainsFunc(actions, func(action string) bool {
			return strings.Contains(l.Forms, "\t"+action+" ") || strings.Contains(l.Forms, "\t"+action+"/")
		})
	}
	add := func(what string, is bool) {
		if is {
			found = append(found, what)
		}
	}
	add("modules", has("Module"))
	add("types", has("Class", "Struct", "Interface", "Enum", "Type", "Model", "Table"))
	add("functions", has("Function", "Method"))
	add("macros", has("Macro"))
	add("variables", has("Variable"))
	add("fields", has("Field"))
	add("sections", has("Section"))
	add("imports", has("Import"))
	add("calls", l.Calls != NoCalls || has("Call"))
	return found
}
