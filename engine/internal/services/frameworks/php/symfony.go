package php

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(symfony, symfonyFiles) }

func symfony() scan.Framework {
	return scan.Framework{
		Name: "Symfony", Kind: scan.Routes, Family: scan.PHP, Slashes: signals.ExactSlashes,
		Packages:   []string{"Symfony.Component.Routing", "Sensio.Bundle.FrameworkExtraBundle.Configuration", "FOS.RestBundle.Controller.Annotations"},
		Decorators: scan.Rules{"Route Get Post Put Patch Delete Head Options": symfonyRoute},
		File: func(s *scan.Scan) {
			s.InheritRoutes(func(class facts.Symbol) bool { return strings.HasSuffix(class.Get().Name, "Controller") })
		},
	}
}

func symfonyRoute(c scan.Call) {
	on, outer := scan.FileRouter(c.File.Path), c.Decorator(c.Class(), "Route")
	methods := c.Keyword("methods").Or(outer.Keyword("methods")).Verbs(scan.MethodIn(c.Name))
	if c.From.Get().Label == graph.Method {
		c.ClassRoutes(on, methods, scan.AnnotationPath(outer), scan.AnnotationPath(c.Node))
	} else if invoke, ok := c.Method(c.From, "__invoke"); ok && !c.Decorator(invoke, "Route").Present() {
		c.Route(on, methods, scan.AnnotationPath(c.Node).Text(), invoke)
	}
	// The prefix is that of the nearest folder that a file of routes imports.
	for inner := c.File.Path; inner != "."; inner = path.Dir(inner) {
		c.Mount(scan.FileRouter(path.Dir(inner)), scan.FileRouter(inner), "", signals.Fallback)
	}
}

// symfonyFiles reads the routes and imports that are written in YAML.
func symfonyFiles() scan.Framework {
	return scan.Framework{Name: "Symfony", Kind: scan.Routes, Family: "symfony", Slashes: signals.ExactSlashes, File: func(s *scan.Scan) {
		on := scan.FileRouter(s.File.Path)
		for d := range s.Defs {
			c := scan.Call{Node: s.At(s.File, d.Get().Value), From: d, Line: s.LineOf(d)}
			for _, routePath := range c.Keyword("path").Constants() {
				c.Route(on, symfonyMethods(c.Keyword("methods")), routePath, symfonyController(c))
			}
			if resource := c.Keyword("resource").Text(); resource != "" {
				for _, prefix := range c.Keyword("prefix").AnnotationTexts() {
					c.Mount(on, symfonyResource(c, resource), withoutParameters(prefix))
				}
			}
		}
	}}
}

func symfonyMethods(listed scan.Node) (methods []string) {
	for _, text := range listed.Constants() {
		for name := range strings.SplitSeq(text, "|") {
			methods = append(methods, scan.MethodIn(name))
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
func symfonyResource(c scan.Call, resource string) scan.Router {
	folder := path.Dir(c.File.Path)
	if resource == "routing.controllers" { // all that the project has
		folder, _ = c.FolderWith("composer.json")
		return scan.FileRouter(folder)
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
	return scan.FileRouter(path.Join(folder, resource))
}

// symfonyController finds Class::method. A route to a library's controller is handled by its own entry.
func symfonyController(c scan.Call) facts.Symbol {
	class, method, named := strings.Cut(c.Keyword("controller").Or(c.Keyword("defaults").Keyword("controller")).Text(), "::")
	if !named {
		method = "__invoke"
	}
	parts := strings.Split(class, `\`)
	for _, found := range c.Defined(parts[len(parts)-1]) {
		if strings.HasSuffix(found.File.Path, path.Join(parts[max(0, len(parts)-2):]...)+".php") {
			return scan.MethodOrClass(c, found, method)
		}
	}
	return c.From
}
