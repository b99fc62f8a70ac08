package frameworks

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(symfony, symfonyFiles) }

func symfony() Framework {
	return Framework{
		Name: "Symfony", Kind: Routes, Family: php, Slashes: exactSlashes,
		Packages:   []string{"Symfony.Component.Routing", "Sensio.Bundle.FrameworkExtraBundle.Configuration", "FOS.RestBundle.Controller.Annotations"},
		Decorators: rules{"Route Get Post Put Patch Delete Head Options": symfonyRoute},
		File: func(s *scan) {
			s.inheritRoutes(func(class facts.Symbol) bool { return strings.HasSuffix(class.Get().Name, "Controller") })
		},
	}
}

func symfonyRoute(c call) {
	on, outer := fileRouter(c.file.Path), c.decorator(c.class(), "Route")
	methods := c.named("methods").or(outer.named("methods")).methods(methodIn(c.name))
	if c.from.Get().Label == graph.Method {
		c.classRoutes(on, methods, annotationPath(outer), annotationPath(c.node))
	} else if invoke, ok := c.Method(c.from, "__invoke"); ok && !c.decorator(invoke, "Route").exists() {
		c.route(on, methods, annotationPath(c.node).text(), invoke)
	}
	// The prefix is that of the nearest folder that a file of routes imports.
	for inner := c.file.Path; inner != "."; inner = path.Dir(inner) {
		c.mount(fileRouter(path.Dir(inner)), fileRouter(inner), "", "fallback")
	}
}

// symfonyFiles reads the routes and imports that are written in YAML.
func symfonyFiles() Framework {
	return Framework{Name: "Symfony", Kind: Routes, Family: "symfony", Slashes: exactSlashes, File: func(s *scan) {
		on := fileRouter(s.file.Path)
		for d := range s.defs {
			c := call{node: s.at(s.file, d.Get().Value), from: d, line: s.lineOf(d)}
			for _, routePath := range c.named("path").constants() {
				c.route(on, symfonyMethods(c.named("methods")), routePath, symfonyController(c))
			}
			if resource := c.named("resource").text(); resource != "" {
				for _, prefix := range c.named("prefix").annotationTexts() {
					c.mount(on, symfonyResource(c, resource), withoutParameters(prefix))
				}
			}
		}
	}}
}

func symfonyMethods(listed node) (methods []string) {
	for _, text := range listed.constants() {
		for name := range strings.SplitSeq(text, "|") {
			methods = append(methods, methodIn(name))
		}
	}
	if methods == nil {
		return []string{graph.AnyMethod}
	}
	return methods
}

// withoutParameters leaves a hole for a %parameter% of the container.
func withoutParameters(text string) string {
	parts := strings.Split(text, "%")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = graph.Hole
	}
	return strings.Join(parts, "")
}

// symfonyResource is a file or folder, beside the importing file or in an @Bundle of the repository.
func symfonyResource(c call, resource string) router {
	folder := path.Dir(c.file.Path)
	if resource == "routing.controllers" { // all that the project has
		folder, _ = c.folderWith("composer.json")
		return fileRouter(folder)
	}
	if inBundle, ok := strings.CutPrefix(resource, "@"); ok {
		name, rest, _ := strings.Cut(inBundle, "/")
		bundles := c.Defined(name)
		if len(bundles) == 0 {
			return ""
		}
		folder, resource = path.Dir(bundles[0].File.Path), rest
	}
	resource, _, _ = strings.Cut(resource, "*")
	return fileRouter(path.Join(folder, resource))
}

// symfonyController finds Class::method. A route to a library's controller is handled by its own entry.
func symfonyController(c call) facts.Symbol {
	class, method, named := strings.Cut(c.named("controller").or(c.named("defaults").named("controller")).text(), "::")
	if !named {
		method = "__invoke"
	}
	parts := strings.Split(class, `\`)
	for _, found := range c.Defined(parts[len(parts)-1]) {
		if strings.HasSuffix(found.File.Path, path.Join(parts[max(0, len(parts)-2):]...)+".php") {
			return methodOrClass(c, found, method)
		}
	}
	return c.from
}
