package jvm

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(spring) }

const (
	springMappings = "GetMapping PostMapping PutMapping PatchMapping DeleteMapping RequestMapping"
	servletContext = "server.servlet.context-path server.context-path"
	springBase     = servletContext + " spring.mvc.servlet.path spring.webflux.base-path"
)

func spring() scan.Framework {
	return scan.Framework{
		Name: "Spring", Kind: scan.Routes, Family: scan.JVM, Slashes: signals.ExactSlashes,
		Packages: []string{"org.springframework.web.bind.annotation", "org.springframework.web.servlet.config", "org.springframework.web.reactive.config"},
		Decorators: scan.Rules{springMappings: func(c scan.Call) {
			class := c.Class()
			if c.From.Get().Label != graph.Method || c.Decorator(class, "FeignClient").Present() {
				return
			}
			on := springControllers(c, c.Decorator(class, "RestController").Present())
			c.Mount("", on, c.ConfiguredPath(springBase))
			c.ClassRoutes(on, springMethods(c), scan.AnnotationPath(c.InheritedDecorator(class, "RequestMapping")), scan.AnnotationPath(c.Node))
		}},
		Calls: scan.Rules{"addPathPrefix": springPathPrefix},
		File: func(s *scan.Scan) {
			s.InheritRoutes(func(class facts.Symbol) bool { return s.Decorator(class, "RestController", "Controller").Present() })
			springFunctions(s)
		},
	}
}

// springControllers is the router of a module's REST controllers, or of its others.
func springControllers(c scan.Call, rest bool) scan.Router {
	if rest {
		return scan.Router("spring rest " + scan.JVMModule(c.File.Path))
	}
	return scan.Router("spring " + scan.JVMModule(c.File.Path))
}

// springPathPrefix knows the usual choice of controllers. With another, any of them may have the prefix.
func springPathPrefix(c scan.Call) {
	if choice := c.Arg(1).Origin(); choice.LastName() == "forAnnotation" && choice.Arg(0).Mentions("RestController") {
		c.PrefixText(springControllers(c, true), c.Configured(c.Arg(0).Text()))
		return
	}
	c.PrefixText(springControllers(c, true), graph.Hole)
	c.PrefixText(springControllers(c, false), graph.Hole)
}

func springMethods(c scan.Call) []string { return c.Keyword("method").Verbs(scan.MethodIn(c.Name)) }
