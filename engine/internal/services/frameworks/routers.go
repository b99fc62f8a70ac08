package frameworks

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// router is a key that names one router in every file. The empty key is the root of all paths.
type router string

func variableRouter(v facts.Symbol) router { return router(fmt.Sprintf("variable %x", v.Get().ID)) }
func resultRouter(fn facts.Symbol) router  { return router(fmt.Sprintf("result %x", fn.Get().ID)) }
func fileRouter(file string) router        { return router("file " + file) }

func (r router) isVariable() bool { return strings.HasPrefix(string(r), "variable ") }

func parameterRouter(fn facts.Symbol, position int) router {
	return router(fmt.Sprintf("parameter %x %d", fn.Get().ID, position))
}

// implementationRouter is what is passed through an interface to every method of a name.
func implementationRouter(method facts.Symbol, position int) router {
	return router(fmt.Sprintf("implementation %s %d", method.Get().Name, position))
}

// made is the router that this very expression of the file makes: in a loop over a table, one for each row.
func (n node) made() router {
	if n.site.File != n.file {
		return ""
	}
	key := fmt.Sprintf("call %s %d", n.file.Path, n.site.ID)
	for r := n.row; r != nil; r = r.outer {
		if n.loopedTable(func(table node) bool { return table.site == r.table }).exists() {
			key += fmt.Sprintf(" row %d", r.index)
		}
	}
	return router(key)
}

// noteIn adds an expression of this file to a set.
func (n node) noteIn(set *map[facts.ExprID]bool) {
	if *set == nil {
		*set = map[facts.ExprID]bool{}
	}
	if n.site.File == n.file {
		(*set)[n.site.ID] = true
	}
}

// router names the router that an expression of this file stands for.
func (n node) router() router {
	if latest, ok := n.reassigned(); ok {
		return latest
	}
	switch n = n.plain(); {
	case n.is(facts.Parameter):
		n.noteIn(&n.received)
		return parameterRouter(n.definition(), int(n.expr().Index))
	case n.is(facts.Local), n.is(facts.List):
		return n.made()
	case n.is(facts.Self):
		return variableRouter(n.definition())
	case n.isCall():
		return n.routerOfCall()
	}
	if field, ok := n.memberOfRow(); ok {
		return variableRouter(field)
	}
	for _, named := range n.Named(n.site) {
		if !named.Get().Label.IsType() {
			return variableRouter(named)
		}
	}
	if file := cmp.Or(n.ModuleFile(n.site), n.requiredFile()); file != "" {
		return fileRouter(file)
	}
	return ""
}

// definition is the one that a parameter, a receiver or a lambda refers to.
func (n node) definition() facts.Symbol { return n.Definition(n.site.File, facts.DefID(n.expr().N)) }

// requiredFile is the file whose module.exports, or nameless default export, a value is.
func (n node) requiredFile() string {
	if n.site.File != n.file || n.file.Family != script {
		return ""
	}
	if n.is(facts.Module) {
		return n.ImportedFile(n.expr().Text)
	}
	for _, i := range n.file.Imports {
		if n.is(facts.Name) && i.LocalName == n.expr().Text {
			return n.ImportedFile(i.Spec)
		}
	}
	return ""
}

func (n node) routerOfCall() router {
	if fn, ok := n.callee().function(); ok && !fn.Get().Flags.Has(graph.Constructor) {
		return n.instanceOf(fn)
	}
	if slices.Contains(n.family.groups, n.lastName()) {
		return n.made()
	}
	if inner := n.receiver().router(); inner != "" {
		return inner
	}
	n.noteIn(&n.created)
	return n.made()
}

// instanceOf is the router that a call of a function gives. It has the function's routes, and those that the caller adds.
func (n node) instanceOf(fn facts.Symbol) router {
	made := n.made()
	if made == "" {
		return resultRouter(fn)
	}
	if n.instances == nil {
		n.instances = map[router]router{}
	}
	n.instances[made] = resultRouter(fn)
	return made
}

// isRouter tells whether a value comes from a routing framework, and is not one of its requests or replies.
func (n node) isRouter() bool {
	name := n.external()
	if name == "" && n.file.Family != goFamily {
		name = n.outsideBase()
	}
	return startsWith(name, n.family.routerPackages) && slices.ContainsFunc(routerWords, func(word string) bool {
		return strings.Contains(name, word)
	}) && !strings.Contains(name, "Context")
}

// outsideBase is the first class from outside the repository that a value's class descends from.
func (n node) outsideBase() string {
	if class, ok := n.Type(n.site); ok && class.Get().Bases.Count > 0 {
		if _, outside := n.Ancestors(class); len(outside) > 0 {
			return outside[0]
		}
	}
	return ""
}

// One of these is in the name of every router's type, or of the function that makes it.
var routerWords = []string{
	"Router", "IRoutes", "router", "Mux", "Group", "Engine", "gin.Default", ".New(", "Echo", "App", "Blueprint", "Namespace", ".Api(", "Flask", "FastAPI",
	"xpress(", "xpress.default", "Express", "astify", "Hono", "koa", "scope", "ServiceConfig",
}

// isPart tells a router that can only be a part of an application from one that may be the whole.
func (n node) isPart() bool {
	name := n.external()
	return slices.ContainsFunc(partWords, func(word string) bool { return strings.Contains(name, word) })
}

var partWords = []string{
	"express.Router", "express.default.Router", "koa-router", "@koa/router", "APIRouter", "Blueprint", "Namespace",
	"RouterGroup", "gin.IRoute", ".Group", "chi.Router", "v5.Router", "v2.Router", "v3.Router", "ServiceConfig", "RouteGroupBuilder",
}
