package frameworks

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(restTemplate, webClient, httpExchange, feign) }

func restTemplate() Framework {
	packages := []string{"org.springframework.web.client", "org.springframework.boot.test.web.client"}
	return Framework{Name: "RestTemplate", Kind: Clients, Family: jvm, Packages: packages, Unmistakable: "getForObject getForEntity postForObject postForEntity", Calls: rules{
		"getForObject getForEntity postForObject postForEntity postForLocation patchForObject headForHeaders": verbRequest,
		"put delete": func(c call) {
			if endsInAny(c.receiver().external(), "RestTemplate RestTemplate() RestOperations") {
				verbRequest(c)
			}
		},
		"exchange": func(c call) {
			if c.arg(2).exists() {
				c.request(c.arg(1).methodTemplate(graph.AnyMethod), c.arg(0))
			}
		},
	}}
}

func webClient() Framework {
	packages := []string{"org.springframework.web.reactive.function.client", "org.springframework.web.client"}
	return Framework{Name: "WebClient and RestClient", Kind: Clients, Family: jvm, Packages: packages, Calls: rules{
		"uri": func(c call) {
			verb, address := c.receiver().plain(), c.arg(0)
			if builder, ok := address.function(); ok {
				address = c.at(builder.File, builder.Get().Value)
			}
			c.request(verb.arg(0).methodTemplate(methodIn(verb.lastName())), address)
		},
	}}
}

func httpExchange() Framework {
	path := func(annotation node) string { return annotation.named("value", "url").or(annotation.arg(0)).template() }
	return Framework{Name: "HTTP interfaces", Kind: Clients, Family: jvm, Packages: []string{"org.springframework.web.service.annotation"}, Decorators: rules{
		"GetExchange PostExchange PutExchange PatchExchange DeleteExchange HttpExchange": func(c call) {
			if c.isAnnotatedClient() {
				c.requestText(c.named("method").methodTemplate(methodIn(c.name)), path(c.decorator(c.parentOf(c.from), "HttpExchange")), path(c.node))
			}
		},
	}}
}

func feign() Framework {
	return Framework{Name: "Feign", Kind: Clients, Family: jvm, Packages: []string{"org.springframework.web.bind.annotation", "feign"}, Decorators: rules{
		springMappings: func(c call) {
			class := c.parentOf(c.from)
			if client := c.decorator(class, "FeignClient"); client.exists() && c.from.Get().Label == graph.Method {
				base := joinSegments([]string{feignServer(client), client.named("path").text(), annotationPath(c.decorator(class, "RequestMapping")).text()})
				for _, address := range annotationPath(c.node).each() {
					c.requestText(springMethods(c)[0], base, address.text())
				}
				if !annotationPath(c.node).exists() {
					c.requestText(springMethods(c)[0], base, "")
				}
			}
		},
		"RequestLine": func(c call) {
			method, address, _ := strings.Cut(c.arg(0).text(), " ")
			c.requestText(methodIn(method), "", address)
		},
	}}
}

// feignServer is the client's address, or else the name by which its service is discovered.
func feignServer(client node) string {
	server := cmp.Or(client.named("url").text(), client.named("name", "value").or(client.arg(0)).text())
	if server == "" || strings.Contains(server, "://") || strings.HasPrefix(server, "${") {
		return server
	}
	return "http://" + server
}
