package jvm

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(restTemplate, webClient, httpExchange, feign) }

func restTemplate() scan.Framework {
	packages := []string{"org.springframework.web.client", "org.springframework.boot.test.web.client"}
	return scan.Framework{Name: "RestTemplate", Kind: scan.Clients, Family: scan.JVM, Packages: packages, Unmistakable: "getForObject getForEntity postForObject postForEntity", Calls: scan.Rules{
		"getForObject getForEntity postForObject postForEntity postForLocation patchForObject headForHeaders": scan.VerbRequest,
		"put delete": func(c scan.Call) {
			if scan.EndsInAny(c.Receiver().ExternalName(), "RestTemplate RestTemplate() RestOperations") {
				scan.VerbRequest(c)
			}
		},
		"exchange": func(c scan.Call) {
			if c.Arg(2).Present() {
				c.Request(c.Arg(1).MethodTemplate(graph.AnyMethod), c.Arg(0))
			}
		},
	}}
}

func webClient() scan.Framework {
	packages := []string{"org.springframework.web.reactive.function.client", "org.springframework.web.client"}
	return scan.Framework{Name: "WebClient and RestClient", Kind: scan.Clients, Family: scan.JVM, Packages: packages, Calls: scan.Rules{
		"uri": func(c scan.Call) {
			verb, address := c.Receiver().Plain(), c.Arg(0)
			if builder, ok := address.Function(); ok {
				address = c.At(builder.File, builder.Get().Value)
			}
			c.Request(verb.Arg(0).MethodTemplate(scan.MethodIn(verb.LastName())), address)
		},
	}}
}

func httpExchange() scan.Framework {
	path := func(annotation scan.Node) string {
		return annotation.Keyword("value", "url").Or(annotation.Arg(0)).Template()
	}
	return scan.Framework{Name: "HTTP interfaces", Kind: scan.Clients, Family: scan.JVM, Packages: []string{"org.springframework.web.service.annotation"}, Decorators: scan.Rules{
		"GetExchange PostExchange PutExchange PatchExchange DeleteExchange HttpExchange": func(c scan.Call) {
			if c.IsAnnotatedClient() {
				c.RequestText(c.Keyword("method").MethodTemplate(scan.MethodIn(c.Name)), path(c.Decorator(c.ParentOf(c.From), "HttpExchange")), path(c.Node))
			}
		},
	}}
}

func feign() scan.Framework {
	return scan.Framework{Name: "Feign", Kind: scan.Clients, Family: scan.JVM, Packages: []string{"org.springframework.web.bind.annotation", "feign"}, Decorators: scan.Rules{
		springMappings: func(c scan.Call) {
			class := c.ParentOf(c.From)
			if client := c.Decorator(class, "FeignClient"); client.Present() && c.From.Get().Label == graph.Method {
				base := scan.JoinSegments([]string{feignServer(client), client.Keyword("path").Text(), scan.AnnotationPath(c.Decorator(class, "RequestMapping")).Text()})
				for _, address := range scan.AnnotationPath(c.Node).Each() {
					c.RequestText(springMethods(c)[0], base, address.Text())
				}
				if !scan.AnnotationPath(c.Node).Present() {
					c.RequestText(springMethods(c)[0], base, "")
				}
			}
		},
		"RequestLine": func(c scan.Call) {
			method, address, _ := strings.Cut(c.Arg(0).Text(), " ")
			c.RequestText(scan.MethodIn(method), "", address)
		},
	}}
}

// feignServer is the client's address, or else the name by which its service is discovered.
func feignServer(client scan.Node) string {
	server := cmp.Or(client.Keyword("url").Text(), client.Keyword("name", "value").Or(client.Arg(0)).Text())
	if server == "" || strings.Contains(server, "://") || strings.HasPrefix(server, "${") {
		return server
	}
	return "http://" + server
}
