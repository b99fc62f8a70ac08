package parsed

import (
	"cmp"
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter/lua"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/outlined"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

var lua = &extract.Language{
	Name: "lua", Title: "Lua", Tier: graph.Parsed, Extensions: []string{".lua", ".rockspec"}, Filenames: []string{".luacheckrc"},
	Interpreters: []string{"lua", "luajit"},
	Extracts:     []string{"tables", "functions", "methods", "variables", "imports", "calls"},
	Rules: &facts.Rules{
		Family: "lua", OpenWorld: true, Dynamic: true, DetachedMembers: true,
		Unbound: func(_ facts.Env, _, name string) facts.Target {
			if slices.Contains(luaGlobals, name) {
				return facts.Target{External: name}
			}
			return facts.Target{}
		},
		Import: func(env facts.Env, from, spec string, _ int) facts.Target {
			search := extract.SearchPath{Roots: []string{"lua", "src", "lib"}, Suffixes: []string{".lua", "/init.lua"}}
			return facts.Target{File: search.Find(env, from, strings.ReplaceAll(spec, ".", "/"))}
		},
	},
	Extract: func(b *extract.Builder, source string) error {
		w := &luaWalker{Walker: treewalk.Walker{Builder: b, Source: source}, defined: map[string]bool{}}
		b.Publish("")
		// The grammar reads annotations in "---" comments, and fails on most of them.
		// Nor can a statement call what a call returns.
		masked := strings.NewReplacer("---", "-- ", ")()", ")  ").Replace(source)
		return walkOrScan(&w.Walker, luaGrammar, masked, w.visit, outlined.Named("luau"))
	},
}

// luaGlobals are the commonest names that the language and its hosts provide.
var luaGlobals = []string{
	"string", "table", "math", "io", "os", "coroutine", "debug", "utf8", "vim", "ngx", "love",
	"pairs", "ipairs", "type", "tostring", "tonumber", "error", "assert", "pcall", "select", "setmetatable", "print", "unpack", "next",
}

var luaGrammar = syntax.NewGrammar(sitter.GetLanguage)

type luaWalker struct {
	treewalk.Walker
	// tables are the names that the file gives functions to.
	tables, defined map[string]bool
}

// The grammar counts the space before a statement as part of its first token.
func luaText(n node) string { return strings.TrimSpace(n.Text()) }

func luaLine(n node) int {
	text := n.Text()
	return n.Line() + strings.Count(text[:len(text)-len(strings.TrimLeft(text, " \t\n"))], "\n")
}

func (w *luaWalker) visit(n node) expr {
	switch n.Kind() {
	case "function_statement":
		w.function(n, n, n.Field("name"))
	case "function":
		return w.Ref(w.function(n, n, node{}))
	case "variable_declaration":
		w.assignment(n)
	case "function_call":
		return w.call(n)
	case "identifier":
		if luaText(n) == "self" && w.Receiver() != 0 {
			return w.Self("self")
		}
		return w.Name(luaText(n))
	case "string", "string_argument":
		return w.String(0, n.Field("content").Text())
	case "module_return_statement":
		w.Export(facts.WholeModule, w.VisitChildren(n))
	case "tableconstructor", "table_argument":
		return w.table(n)
	case "identifier_list":
		w.DeclareAll(n, "identifier")
	case "if_statement":
		w.BranchBlock(extract.Conditional, n)
	case "for_statement", "while_statement", "repeat_statement":
		w.BranchBlock(extract.Loop, n)
	case "do_statement":
		w.Block(n)
	default:
		w.VisitChildren(n)
	}
	return 0
}

// function defines the function of a statement under a name, which may be a table's member or missing.
func (w *luaWalker) function(statement, n, name node) facts.DefID {
	d := exported(graph.Function, luaText(name), statement, n.Find("function_body"))
	d.StartLine = luaLine(statement)
	if cut := strings.LastIndexAny(d.Name, ".:"); cut >= 0 {
		if d.Name[cut] == ':' {
			d.Label = graph.Method
		}
		for i, part := range strings.Split(d.Name[:cut], ".") {
			if i == 0 {
				d.Owner = w.Name(part)
			} else {
				d.Owner = w.Member(d.Owner, part)
			}
		}
		d.Name = d.Name[cut+1:]
	} else if statement.Has("local") {
		d.Flags, d.Traits = 0, facts.Private
	}
	id := w.Open(d)
	for p := range n.Find("parameter_list").Children() {
		w.Param(extract.Parameter{Name: luaText(p), Variadic: p.Kind() == "ellipsis"})
	}
	w.VisitChildren(n.Find("function_body"))
	w.Close()
	return id
}

func (w *luaWalker) assignment(n node) {
	values := slices.Collect(n.Fields("value"))
	values = slices.DeleteFunc(values, func(value node) bool { return !value.Named() })
	targets := slices.Collect(n.Fields("name"))
	if len(targets) == 1 && len(values) == 1 && values[0].Kind() == "function" && !targets[0].Has("[") {
		w.function(n, values[0], targets[0])
		return
	}
	var value expr
	for _, v := range values {
		value = w.visit(v)
	}
	if len(targets) != 1 || len(values) != 1 {
		value = 0
	}
	for _, target := range targets {
		if target.Child(0).Next().Exists() {
			w.VisitChildren(target)
		} else {
			w.assign(n, luaText(target), value)
		}
	}
}

func (w *luaWalker) assign(n node, name string, value expr) {
	d := key(graph.Variable, name, n)
	if d.StartLine = luaLine(n); n.Has("local") {
		d.Traits = facts.Private
	}
	switch {
	case w.InLocalScope() && n.Has("local"):
		w.Declare(name, 0, value)
	case w.InLocalScope():
		w.Assign(name, value)
	case w.Expr(value).Kind == facts.Module:
		w.Alias(name, value)
	case w.defined[name]:
	case w.isTable(n.Parent(), name):
		d.Label, w.defined[name] = graph.Class, true
		id := w.Open(d)
		w.Close()
		if w.Expr(value).Kind == facts.DefRef {
			w.Base(id, value)
		}
	default:
		d.Value, w.defined[name] = value, true
		w.Define(d)
	}
}

// isTable tells whether the file gives a name functions, which makes it a class or a module.
func (w *luaWalker) isTable(root node, name string) bool {
	if w.tables == nil {
		w.tables = map[string]bool{}
		for n := range root.Children() {
			if target := n.Field("name"); target.Child(1).Exists() && (n.Kind() == "function_statement" || n.Field("value").Kind() == "function") {
				w.tables[luaText(target.Child(0))] = true
			}
		}
	}
	return w.tables[name]
}

// table gives a constructor's named entries as the members of a value.
func (w *luaWalker) table(n node) expr {
	var id facts.DefID
	for field := range n.Find("fieldlist").Children() {
		name, value := field.Field("name"), field.Field("value")
		if !name.Exists() || value.Kind() != "function" && (value.Kind() != "identifier" || value.Next().Exists() || w.InLocalScope()) {
			w.VisitChildren(field)
			continue
		}
		if id == 0 {
			id = w.Open(extract.Definition{Label: graph.Class})
			w.Close()
		}
		if value.Kind() == "identifier" {
			w.AliasMember(id, luaText(name), w.visit(value))
			continue
		}
		w.Enter(id)
		w.function(field, value, name)
		w.Close()
	}
	if id == 0 {
		return 0
	}
	return w.Ref(id)
}

// call follows the flat run of tokens that the grammar makes of a.b[c]:d(e).
func (w *luaWalker) call(n node) expr {
	var callee expr
	line, arguments := luaLine(n), n.Field("args")
	for part := range n.Tokens() {
		switch before := part.Previous(); {
		case part == arguments || !part.Named() || part.IsComment() || strings.HasPrefix(part.Kind(), "function_call_") || part.Kind() == "self_call_colon":
		case before.Kind() == "." || before.Kind() == "self_call_colon":
			callee, line = w.Member(callee, luaText(part)), luaLine(part)
		case before.Kind() == "[":
			w.visit(part)
			callee = 0
		default:
			callee = w.visit(part)
		}
	}
	if spec := cmp.Or(arguments.Field("content"), arguments.Find("string").Field("content")); spec.Exists() && luaText(n.Field("prefix")) == "require" {
		return w.ImportModule(spec.Text(), 0, spec)
	}
	if arguments.Kind() == "function_arguments" {
		return w.Call(callee, w.luaArguments(arguments), line)
	}
	return w.Call(callee, []expr{w.visit(arguments)}, line)
}

// luaArguments takes a value from each argument that is a single node.
func (w *luaWalker) luaArguments(list node) (values []expr) {
	for argument := range list.Children() {
		value := w.visit(argument)
		switch next := argument.Next().Kind(); {
		case argument.Previous().Kind() == "." || argument.Previous().Kind() == "[":
		case next == "." || next == "[":
			values = append(values, 0)
		default:
			values = append(values, w.Read(value, argument))
		}
	}
	return values
}
