package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(jaxRS) }

const (
	jaxVerbs = "GET POST PUT PATCH DELETE HEAD OPTIONS"
	jaxBase  = servletContext + " quarkus.http.root-path"
	jaxPath  = "quarkus.rest.path quarkus.resteasy.path quarkus.resteasy-reactive.path spring.jersey.application-path"
	// anyJaxApplication serves the resources of the modules that have no application of their own.
	anyJaxApplication router = "jax-rs"
)

func jaxRS() Framework {
	return Framework{
		Name: "JAX-RS", Kind: Routes, Family: jvm, Packages: []string{"javax.ws.rs", "jakarta.ws.rs"}, Slashes: noFinalSlash,
		Decorators: rules{
			jaxVerbs: func(c call) {
				if !c.decorator(c.class(), "RegisterRestClient").exists() {
					c.classRoutes(jaxResource(c), []string{c.name}, c.to(0), annotationPath(c.decorator(c.from, "Path")))
				}
			},
			"Path":            jaxLocator,
			"ApplicationPath": func(c call) { jaxApplication(c, annotationPath(c.node).text()) },
		},
		File: func(s *scan) {
			s.inheritRoutes(func(class facts.Symbol) bool { return s.inheritedDecorator(class, "Path").exists() })
			if !s.imports("org.glassfish.jersey.servlet") {
				return
			}
			for c := range s.calls {
				if c.name == "addServlet" && c.arg(0).mentions("ServletContainer") {
					jaxApplication(c, strings.TrimSuffix(c.arg(1).text(), "*"))
				}
			}
		},
	}
}

func jaxModule(c call) router { return router("jax-rs " + jvmModule(c.file.Path)) }

func jaxApplication(c call, prefix string) {
	prefix = joinSegments([]string{c.configuredPath(jaxBase), prefix})
	c.mount("", jaxModule(c), prefix)
	c.mount("", anyJaxApplication, prefix)
}

// jaxResource is the router of a method's class. A class without a path of its own is served only where a locator leads to it.
func jaxResource(c call) router {
	resource, path := variableRouter(c.class()), c.inheritedDecorator(c.class(), "Path")
	if !path.exists() {
		c.needsMount(resource)
		return resource
	}
	c.mount(jaxModule(c), resource, c.configured(annotationPath(path).text()))
	if configured := c.configuredPath(jaxBase + " " + jaxPath); configured != "" || c.isApplication() {
		c.mount("", jaxModule(c), configured, "fallback")
	} else {
		c.mount(anyJaxApplication, jaxModule(c), "", "fallback")
		c.needsMount(anyJaxApplication)
	}
	return resource
}

// jaxLocator mounts the sub-resource that a method with a path, and no verb, returns.
func jaxLocator(c call) {
	if c.from.Get().Label != graph.Method || c.decorator(c.from, strings.Fields(jaxVerbs)...).exists() {
		return
	}
	result := c.at(c.from.File, c.from.Get().Type).or(c.at(c.from.File, c.from.Get().Value))
	if result.is(facts.Apply) && result.lastName() == "Class" {
		result = result.arg(0)
	}
	if class, ok := c.Type(result.site); ok {
		ancestors, _ := c.Ancestors(class)
		for _, ancestor := range ancestors {
			c.mount(jaxResource(c), variableRouter(ancestor), annotationPath(c.node).text())
		}
	}
}
