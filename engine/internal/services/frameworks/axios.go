package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() {
	register(axios)
	for name, packages := range map[string]string{
		"Angular": "@angular/common/http", "NestJS": "@nestjs/axios", "got": "got", "ky": "ky ky-universal",
		"superagent": "superagent superagent-promise", "openapi-fetch": "openapi-fetch", "request": "request request-promise",
	} {
		register(func() Framework { return axiosLike(name, strings.Fields(packages)...) })
	}
}

func axios() Framework {
	framework := axiosLike("axios", "axios", "redaxios")
	framework.Receivers, framework.File = "axios http api client agent instance httpservice apiservice", describedRequests
	return framework
}

// axiosLike is for a client with a method for each verb, which can also be called itself.
func axiosLike(name string, packages ...string) Framework {
	return Framework{Name: name, Kind: Clients, Family: script, Packages: packages, Calls: rules{
		"get post put patch delete del head options postForm putForm GET POST PUT PATCH DELETE": func(c call) {
			// A server's router is handed a function, and a reply's headers have a get too.
			if _, serves := c.arg(-1).function(); !serves && !endsInAny(strings.ToLower(c.receiver().holderName()), "headers params") {
				verbRequest(c)
			}
		},
		"request": anyRequest,
		anyName: func(c call) {
			if callee := c.callee(); callee.is(facts.FirstKnown) { // client[method](address)
				c.request(c.computedMethod(callee.plain()), c.arg(0))
			} else if !c.receiver().exists() && c.is(facts.Call) && !c.tentative && c.name != "request" {
				anyRequest(c)
			}
		},
	}}
}

// anyRequest tells request(method, address) from the forms with options.
func anyRequest(c call) {
	first := c.arg(0)
	if c.arg(1).exists() && (slices.Contains(httpMethods, strings.ToUpper(first.text())) || endsInAny(strings.ToLower(first.holderName()), "method verb")) {
		methodRequest(c)
	} else {
		optionsRequest(c)
	}
}

// computedMethod is the template of the key in client[key]: a parameter, or an entry of the record that has the address.
func (c call) computedMethod(member node) string {
	address, isOpen := graph.SolePart(c.arg(0).template())
	if record, _, isEntry := strings.Cut(address.Argument, "."); isOpen && isEntry {
		return graph.Slot(address.Callees, record+"."+strings.ToLower(strings.Trim(member.expr().Text, "[]")), graph.Hole)
	}
	return member.keyTemplate(c.from)
}

// describedRequests finds the records with a url and a method that generated clients hand down through their layers.
func describedRequests(s *scan) {
	for _, ref := range s.file.Refs {
		c := call{node: s.at(s.file, ref.Expr), from: s.own(ref.From), line: int(ref.Line)}
		if ref.Kind != facts.CallRef {
			continue
		}
		for _, record := range c.items() {
			if !record.is(facts.List) || !record.named("url").exists() || record.named("handler").exists() {
				continue
			}
			if c.name = c.lastName(); record.named("method").exists() || slices.Contains(httpMethods, strings.ToUpper(c.name)) {
				_, isOurs := c.calledFunction()
				s.tentative = !isOurs || !strings.HasPrefix(record.named("url").text(), "/")
				c.request(record.named("method").methodTemplate(c.name), record.named("url"))
			}
		}
	}
	s.tentative = false
}
