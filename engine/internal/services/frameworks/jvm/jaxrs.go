package jvm

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(jaxRS) }

const (
	jaxVerbs = "GET POST PUT PATCH DELETE HEAD OPTIONS"
	jaxBase  = servletContext + " quarkus.http.root-path"
	jaxPath  = "quarkus.rest.path quarkus.resteasy.path quarkus.resteasy-reactive.path spring.jersey.application-path"
	// anyJaxApplication serves the resources of the modules that have no application of their own.
	anyJaxApplication scan.Router = "jax-rs"
)

func jaxRS() scan.Framework {
	return scan.Framework{
		Name: "JAX-RS", Kind: scan.Routes, Family: scan.JVM, Packages: []string{"javax.ws.rs", "jakarta.ws.rs"}, Slashes: signals.NoFinalSlash,
		Decorators: scan.Rules{
			jaxVerbs: func(c scan.Call) {
				if !c.Decorator(c.Class(), "RegisterRestClient").Present() {
					c.ClassRoutes(jaxResource(c), []string{c.Name}, c.To(0), scan.AnnotationPath(c.Decorator(c.From, "Path")))
				}
			},
			"Path":            jaxLocator,
			"ApplicationPath": func(c scan.Call) { jaxApplication(c, scan.AnnotationPath(c.Node).Text()) },
		},
		File: func(s *scan.Scan) {
			s.InheritRoutes(func(class facts.Symbol) bool { return s.InheritedDecorator(class, "Path").Present() })
			if !s.ImportsAny("org.glassfish.jersey.servlet") {
				return
			}
			for c := range s.Calls {
				if c.Name == "addServlet" && c.Arg(0).Mentions("ServletContainer") {
					jaxApplication(c, strings.TrimSuffix(c.Arg(1).Text(), "*"))
				}
			}
		},
	}
}

func jaxModule(c scan.Call) scan.Router { return scan.Router("jax-rs " + scan.JVMModule(c.File.Path)) }

func jaxApplication(c scan.Call, prefix string) {
	prefix = scan.JoinSegments([]string{c.ConfiguredPath(jaxBase), prefix})
	c.Mount("", jaxModule(c), prefix)
	c.Mount("", anyJaxApplication, prefix)
}

// jaxResource is the router of a method's class. A class without a path of its own is served only where a locator leads to it.
func jaxResource(c scan.Call) scan.Router {
	resource, path := scan.VariableRouter(c.Class()), c.InheritedDecorator(c.Class(), "Path")
	if !path.Present() {
		c.NeedsMount(resource)
		return resource
	}
	c.Mount(jaxModule(c), resource, c.Configured(scan.AnnotationPath(path).Text()))
	if configured := c.ConfiguredPath(jaxBase + " " + jaxPath); configured != "" || c.IsApplication() {
		c.Mount("", jaxModule(c), configured, signals.Fallback)
	} else {
		c.Mount(anyJaxApplication, jaxModule(c), "", signals.Fallback)
		c.NeedsMount(anyJaxApplication)
	}
	return resource
}

// jaxLocator mounts the sub-resource that a method with a path, and no verb, returns.
func jaxLocator(c scan.Call) {
	if c.From.Get().Label != graph.Method || c.Decorator(c.From, strings.Fields(jaxVerbs)...).Present() {
		return
	}
	result := c.At(c.From.File, c.From.Get().Type).Or(c.At(c.From.File, c.From.Get().Value))
	if result.Is(facts.Apply) && result.LastName() == "Class" {
		result = result.Arg(0)
	}
	if class, ok := c.Type(result.Site); ok {
		ancestors, _ := c.Ancestors(class)
		for _, ancestor := range ancestors {
			c.Mount(jaxResource(c), scan.VariableRouter(ancestor), scan.AnnotationPath(c.Node).Text())
		}
	}
}
