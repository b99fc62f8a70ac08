package frameworks

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(aspNet) }

const aspVerbs = "HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions"

func aspNet() Framework {
	return Framework{
		Name: "ASP.NET", Kind: Routes, Family: dotnet, Packages: []string{"Microsoft.AspNetCore", "System.Web.Http"},
		Ambient: true, Groups: []string{"MapGroup"}, Slashes: noFinalSlash,
		Decorators: rules{
			aspVerbs: func(c call) {
				if template := c.arg(0).or(c.named("template")); template.exists() {
					aspAction(c, methodIn(c.name), template.text())
					return
				}
				templates := aspTemplates(c, c.from)
				if templates == nil {
					templates = []string{""}
				}
				for _, template := range templates {
					aspAction(c, methodIn(c.name), template)
				}
			},
			"AcceptVerbs": func(c call) {
				for _, method := range c.positional() {
					aspAction(c, method.methods(graph.AnyMethod)[0], c.named("Route").or(c.decorator(c.from, "Route").arg(0)).text())
				}
			},
			"Route": func(c call) {
				if c.from.Get().Label == graph.Method && !c.decorator(c.from, strings.Fields(aspVerbs+" AcceptVerbs")...).exists() {
					aspAction(c, graph.AnyMethod, c.arg(0).text())
				}
			},
		},
		Calls: rules{
			"MapGet MapPost MapPut MapPatch MapDelete": sureVerbRoute(1),
			"MapMethods": func(c call) {
				c.route(c.receiver().router(), c.arg(1).methods(graph.AnyMethod), c.arg(0).text(), c.handler(c.arg(2)))
			},
			"MapHealthChecks MapHub": func(c call) {
				if c.arg(0).exists() {
					c.route(c.receiver().router(), []string{graph.AnyMethod}, c.arg(0).text(), c.from)
				}
			},
			"MapGroup": prefixGroup,
		},
		File: func(s *scan) {
			s.inheritRoutes(func(class facts.Symbol) bool { return strings.HasSuffix(class.Get().Name, "Controller") })
			mountExtensions(s)
			unmarkedActions(s)
		},
	}
}

// mountExtensions hands a group to the repository's methods that add routes to it, as group.MapUsers() does.
func mountExtensions(s *scan) {
	for c := range s.calls {
		for _, group := range []node{c.receiver(), c.arg(0)} {
			if !s.link(group.chain(), "MapGroup").exists() && (!strings.HasPrefix(c.name, "Map") || !group.plain().is(facts.Parameter)) {
				continue
			}
			functions := s.Functions(c.callee().site)
			if len(functions) == 0 {
				functions = s.Defined(c.name) // an extension of a type that is not known
			}
			for _, fn := range functions {
				if params := fn.File.ParamsOf(fn.Get()); len(params) > 0 && strings.Contains(fn.File.BaseName(params[0].Type), "Route") {
					c.mount(group.router(), parameterRouter(fn, 0), "")
				}
			}
		}
	}
}

// unmarkedActions serves the public methods that a controller has without a route or a method of their own.
func unmarkedActions(s *scan) {
	for d := range s.defs {
		method, class := d.Get(), s.parentOf(d)
		if method.Label != graph.Method || !method.Flags.Has(graph.Exported) || method.Flags.Has(graph.Static) || method.Flags.Has(graph.Constructor) ||
			!strings.HasSuffix(class.Get().Name, "Controller") || class.Get().Flags.Has(graph.Abstract) {
			continue
		}
		result := s.at(s.file, method.Type)
		if result.is(facts.Apply) && result.lastName() == "Task" {
			result = result.arg(0)
		}
		marked := s.decorator(d, append(strings.Fields(aspVerbs), "Route", "NonAction", "AcceptVerbs")...).exists()
		if !marked && (strings.HasSuffix(result.lastName(), "ActionResult") || result.lastName() == "ViewResult") {
			aspAction(call{node: s.at(s.file, 0), from: d, line: s.lineOf(d)}, graph.AnyMethod, "")
		}
	}
}

func aspTemplates(c call, d facts.Symbol) (templates []string) {
	for _, attribute := range c.decoratorsOf(d) {
		if name := attribute.lastName(); name == "Route" || name == "RoutePrefix" {
			templates = append(templates, attribute.arg(0).text())
		} else if d.Get().Label.IsType() && isOwnRouteAttribute(attribute) {
			templates = append(templates, graph.Hole+"/"+cmp.Or(attribute.arg(0).text(), "[controller]"))
		}
	}
	return templates
}

// isOwnRouteAttribute holds for a class of the repository's that works out a template. That is taken to end in its argument.
func isOwnRouteAttribute(attribute node) bool {
	for _, class := range attribute.Defined(strings.TrimSuffix(attribute.lastName(), "Attribute") + "Attribute") {
		_, outside := attribute.Ancestors(class)
		if slices.ContainsFunc(outside, func(base string) bool { return endsInAny(base, "RouteAttribute IRouteTemplateProvider") }) {
			return true
		}
	}
	return false
}

func aspAction(c call, method, template string) {
	class := c.class()
	if !class.Get().Label.IsType() {
		return
	}
	var bases []string
	for ancestors, _ := c.Ancestors(class); bases == nil && len(ancestors) > 0; ancestors = ancestors[1:] {
		bases = aspTemplates(c, ancestors[0])
	}
	if rest, absolute := strings.CutPrefix(strings.TrimPrefix(template, "~"), "/"); absolute || bases == nil {
		// With no template at all, the conventional route applies.
		if bases, template = []string{""}, rest; template == "" && !absolute {
			template = "[controller]/[action]"
		}
	}
	tokens := strings.NewReplacer(
		"[controller]", strings.TrimSuffix(class.Get().Name, "Controller"),
		"[action]", cmp.Or(c.decorator(c.from, "ActionName").arg(0).text(), strings.TrimSuffix(c.from.Get().Name, "Async")),
		"[area]", c.inheritedDecorator(class, "Area").arg(0).text(),
	)
	for _, base := range bases {
		c.route("", []string{method}, tokens.Replace(joinSegments([]string{base, template})), c.from)
	}
}
