package frameworks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

func init() { register(djangoREST) }

func djangoREST() Framework {
	return Framework{
		Name: "Django REST framework", Kind: Routes, Family: python, Packages: []string{"rest_framework", "rest_framework_nested"}, Slashes: exactSlashes,
		Calls: rules{"register": registerViewSet},
		Reads: rules{"urls": func(c call) {
			// As in urlpatterns += router.urls; an include of it takes precedence.
			c.mount(fileRouter(c.file.Path), c.to(c.expr().X).router(), "", "fallback")
		}},
	}
}

// restActions gives each action's method, whether it is about one object, and the word by which a base class supplies it.
var restActions = []struct {
	name, method, word string
	detail             bool
}{
	{"list", "GET", "List", false}, {"create", "POST", "Create", false}, {"retrieve", "GET", "Retrieve", true},
	{"update", "PUT", "Update", true}, {"partial_update", "PATCH", "Update", true}, {"destroy", "DELETE", "Destroy", true},
}

// restBases joins the names of a class's bases in the framework, with the view sets spelt out as their actions.
func restBases(c call, class facts.Symbol) string {
	_, outside := c.Ancestors(class)
	outside = slices.DeleteFunc(outside, func(name string) bool { return !strings.HasPrefix(name, "rest_framework.") })
	return strings.NewReplacer("ReadOnlyModelViewSet", "ListRetrieve", "ModelViewSet", "ListCreateRetrieveUpdateDestroy").Replace(strings.Join(outside, " "))
}

// restViewRoutes serves the methods of a generic view, and tells whether the class is one.
func restViewRoutes(c call, on router, routePath string, class facts.Symbol) bool {
	bases := restBases(c, class)
	for _, action := range restActions {
		if _, own := c.Method(class, strings.ToLower(action.method)); !own && strings.Contains(bases, action.word) && c.allows(class, action.method) {
			c.route(on, []string{action.method}, routePath, methodOrClass(c, class, action.name))
		}
	}
	return c.methodRoutes(on, routePath, class) || strings.Contains(bases, "generics")
}

func (s *scan) classAttribute(class facts.Symbol, name string) node {
	if field, ok := s.Method(class, name); ok {
		return s.at(field.File, field.Get().Value)
	}
	return s.at(s.file, 0)
}

func (s *scan) allows(view facts.Symbol, method string) bool {
	listed := s.classAttribute(view, "http_method_names").constants()
	return listed == nil || slices.Contains(listed, strings.ToLower(method))
}

// nestedPrefix is the path of the object that a router of drf-nested-routers lies below.
func nestedPrefix(router node, depth int) string {
	made := router.origin()
	if depth == 0 || !strings.HasPrefix(made.lastName(), "Nested") {
		return ""
	}
	key := "{" + cmp.Or(made.named("lookup").text(), "nested") + "_pk}"
	return joinSegments([]string{nestedPrefix(made.arg(0), depth-1), pathOfRegex(made.arg(1).text()), key})
}

func registerViewSet(c call) {
	class, ok := c.Type(c.arg(1).or(c.named("viewset")).site)
	if !ok {
		return
	}
	on, slash, key := c.receiver().router(), "/", "pk"
	if given := c.receiver().origin().named("trailing_slash"); given.exists() && given.expr().Text != "True" {
		slash = ""
	}
	key = cmp.Or(c.classAttribute(class, "lookup_url_kwarg").text(), c.classAttribute(class, "lookup_field").text(), key)
	pathOf := func(detail bool, rest string) string {
		parts := []string{nestedPrefix(c.receiver(), maxWrappers), pathOfRegex(c.arg(0).or(c.named("prefix")).text()), "", rest}
		if detail {
			parts[2] = "{" + key + "}"
		}
		if joined := joinSegments(parts); joined != "" {
			return joined + slash
		}
		return ""
	}
	bases := restBases(c, class)
	for _, action := range restActions {
		if _, own := c.Method(class, action.name); (own || strings.Contains(bases, action.word)) && c.allows(class, action.method) {
			c.route(on, []string{action.method}, pathOf(action.detail, ""), methodOrClass(c, class, action.name))
		}
	}
	ancestors, _ := c.Ancestors(class)
	for _, ancestor := range ancestors {
		for _, method := range c.Methods(ancestor) {
			if extra := c.decorator(method, "action"); extra.exists() {
				detail := extra.named("detail").expr().Text == "True"
				name := cmp.Or(pathOfRegex(extra.named("url_path").text()), method.Get().Name)
				c.route(on, extra.named("methods").or(extra.arg(0)).methods("GET"), pathOf(detail, name), method)
			}
		}
	}
}
