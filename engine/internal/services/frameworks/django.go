package frameworks

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(django) }

func django() Framework {
	return Framework{
		Name: "Django", Kind: Routes, Family: python, Packages: []string{"django.urls", "django.conf.urls"}, Slashes: exactSlashes,
		Calls: rules{"path re_path url": djangoPattern, "i18n_patterns": func(c call) {
			prefix := "<language>/"
			if c.named("prefix_default_language").expr().Text == "False" {
				prefix = ""
			}
			c.mount(fileRouter(c.file.Path), c.made(), prefix)
		}},
	}
}

func djangoPattern(c call) {
	routePath, view := c.arg(0).or(c.named("route", "regex")).text(), c.arg(1).or(c.named("view")).plain()
	if c.name != "path" {
		routePath = pathOfRegex(routePath)
	}
	on := djangoList(c.node)
	switch {
	case view.isCall() && view.lastName() == "include":
		for _, list := range includedLists(view.arg(0)) {
			djangoInclude(c, on, routePath, list.plain())
		}
	case view.is(facts.Member) && view.lastName() == "urls":
		c.mount(on, view.to(view.expr().X).router(), routePath)
	default:
		djangoView(c, on, routePath, view)
	}
}

// djangoList is the list that holds a pattern: one that the file includes, or else its urlpatterns.
func djangoList(pattern node) router {
	holders := pattern.Memo(includedPatterns{}, func() any { return djangoHolders(pattern.scan) }).(map[facts.ExprID]router)
	return cmp.Or(holders[pattern.site.ID], fileRouter(pattern.file.Path))
}

func djangoHolders(s *scan) map[facts.ExprID]router {
	holders, byName := map[facts.ExprID]router{}, map[string]router{}
	hold := func(items []node, list router) {
		for _, item := range items {
			if item = item.plain(); item.site.File == s.file {
				holders[item.site.ID] = list
			}
		}
	}
	for c := range s.calls {
		switch c.name {
		case "i18n_patterns":
			hold(c.positional(), c.made())
		case "include":
			for _, list := range includedLists(c.arg(0)) {
				hold(list.each(), list.router())
				if list.is(facts.Name) {
					byName[list.lastName()] = list.router()
				}
			}
		}
	}
	for i, ref := range s.file.Refs {
		// What a statement adds to a list is recorded just before it.
		for before := i - 1; before >= 0 && s.file.Refs[before].Line >= ref.Line && byName[extendedList(s, ref)] != ""; before-- {
			holders[s.file.Refs[before].Expr] = cmp.Or(holders[s.file.Refs[before].Expr], byName[extendedList(s, ref)])
		}
	}
	return holders
}

// extendedList is the name in name += items, or in name.append(item).
func extendedList(s *scan, ref facts.Ref) string {
	switch n := s.at(s.file, ref.Expr); {
	case ref.Kind == facts.WriteRef:
		return n.lastName()
	case ref.Kind == facts.CallRef && (n.lastName() == "append" || n.lastName() == "extend"):
		return n.receiver().lastName()
	}
	return ""
}

type includedPatterns struct{}

// includedLists looks past the application's name in include((patterns, "app")), and takes a sum of lists apart.
func includedLists(arg node) []node {
	switch value := arg.plain(); {
	case value.is(facts.Tuple):
		return includedLists(value.arg(0))
	case value.lastName() == "__add__":
		return append(includedLists(value.receiver()), value.arg(0))
	}
	return []node{arg}
}

func djangoInclude(c call, on router, prefix string, list node) {
	child := list.router()
	if module, isName := list.constant(); isName {
		child = fileRouter(c.ImportedFile(module))
	} else if list.is(facts.Member) && list.lastName() == "urls" && c.ModuleFile(list.site) == "" {
		child = list.to(list.expr().X).router()
	} else if named := c.Named(list.site); len(named) > 0 && named[0].File != c.file {
		child = fileRouter(named[0].File.Path)
	}
	c.mount(on, child, prefix)
}

func djangoView(c call, on router, routePath string, view node) {
	made := view.origin()
	for range maxWrappers {
		if made.isCall() && made.lastName() != "as_view" {
			made = made.arg(0).origin()
		}
	}
	class, isClass := c.Type(made.receiver().site)
	if !isClass {
		handler := c.handler(view)
		c.route(on, c.decorator(handler, "api_view", "require_http_methods").arg(0).methods(graph.AnyMethod), routePath, handler)
		return
	}
	if actions := made.arg(0).origin(); actions.is(facts.List) {
		for _, action := range actions.items() {
			c.route(on, []string{methodIn(action.expr().Text)}, routePath, methodOrClass(c, class, action.text()))
		}
	} else if !restViewRoutes(c, on, routePath, class) && !c.methodRoutes(on, routePath, class) {
		c.route(on, []string{graph.AnyMethod}, routePath, class)
	}
}

func methodOrClass(c call, class facts.Symbol, name string) facts.Symbol {
	if method, ok := c.Method(class, name); ok {
		return method
	}
	return class
}

// pathOfRegex writes each group as a parameter, and drops anchors, escapes and the mark of an optional slash.
func pathOfRegex(pattern string) string {
	var plain strings.Builder
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch letter := pattern[i]; {
		case letter == '\\' && i+1 < len(pattern):
			if i++; depth == 0 && pattern[i] != 'Z' && pattern[i] != 'A' {
				plain.WriteByte(pattern[i])
			}
		case letter == '(':
			if depth++; depth == 1 {
				name := "arg"
				if rest, named := strings.CutPrefix(pattern[i:], "(?P<"); named {
					name, _, _ = strings.Cut(rest, ">")
				}
				plain.WriteString("{" + name + "}")
			}
		case letter == ')':
			depth--
		case depth == 0 && letter != '^' && letter != '$' && letter != '?':
			plain.WriteByte(letter)
		}
	}
	return plain.String()
}
