package frameworks

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(spring) }

const (
	springMappings = "GetMapping PostMapping PutMapping PatchMapping DeleteMapping RequestMapping"
	servletContext = "server.servlet.context-path server.context-path"
	springBase     = servletContext + " spring.mvc.servlet.path spring.webflux.base-path"
)

func spring() Framework {
	return Framework{
		Name: "Spring", Kind: Routes, Family: jvm, Slashes: exactSlashes,
		Packages: []string{"org.springframework.web.bind.annotation", "org.springframework.web.servlet.config", "org.springframework.web.reactive.config"},
		Decorators: rules{springMappings: func(c call) {
			class := c.class()
			if c.from.Get().Label != graph.Method || c.decorator(class, "FeignClient").exists() {
				return
			}
			on := springControllers(c, c.decorator(class, "RestController").exists())
			c.mount("", on, c.configuredPath(springBase))
			c.classRoutes(on, springMethods(c), annotationPath(c.inheritedDecorator(class, "RequestMapping")), annotationPath(c.node))
		}},
		Calls: rules{"addPathPrefix": springPathPrefix},
		File: func(s *scan) {
			s.inheritRoutes(func(class facts.Symbol) bool { return s.decorator(class, "RestController", "Controller").exists() })
			springFunctions(s)
		},
	}
}

// springControllers is the router of a module's REST controllers, or of its others.
func springControllers(c call, rest bool) router {
	if rest {
		return router("spring rest " + jvmModule(c.file.Path))
	}
	return router("spring " + jvmModule(c.file.Path))
}

// springPathPrefix knows the usual choice of controllers. With another, any of them may have the prefix.
func springPathPrefix(c call) {
	if choice := c.arg(1).origin(); choice.lastName() == "forAnnotation" && choice.arg(0).mentions("RestController") {
		c.prefixText(springControllers(c, true), c.configured(c.arg(0).text()))
		return
	}
	c.prefixText(springControllers(c, true), graph.Hole)
	c.prefixText(springControllers(c, false), graph.Hole)
}

func springMethods(c call) []string { return c.named("method").methods(methodIn(c.name)) }

func annotationPath(annotation node) node {
	return annotation.named("value", "path").or(annotation.arg(0))
}
