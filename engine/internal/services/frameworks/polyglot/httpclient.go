package polyglot

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(dotnetClient, refit, restSharp, javaClient, okHTTP, retrofit, ktorClient) }

func dotnetClient() scan.Framework {
	return scan.Framework{Name: "HttpClient", Kind: scan.Clients, Family: scan.DotNet, Packages: []string{"System.Net.Http"}, Ambient: true, Calls: scan.Rules{
		"GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync PostAsync PutAsync PatchAsync DeleteAsync": func(c scan.Call) {
			// Caches and stores have a GetAsync too.
			c.Tentative = !strings.Contains(c.Receiver().ExternalName(), "HttpClient")
			if !c.Tentative || scan.EndsInAny(strings.ToLower(c.Receiver().HolderName()), "client http") {
				scan.VerbRequest(c)
			}
		},
		"GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync DeleteFromJsonAsync": scan.VerbRequest,
		"HttpRequestMessage": scan.MethodRequest,
	}}
}

func refit() scan.Framework {
	return scan.Framework{Name: "Refit", Kind: scan.Clients, Family: scan.DotNet, Packages: []string{"Refit"}, Ambient: true, Decorators: scan.Rules{"Get Post Put Patch Delete Head": scan.AnnotatedRequest}}
}

func restSharp() scan.Framework {
	return scan.Framework{Name: "RestSharp", Kind: scan.Clients, Family: scan.DotNet, Packages: []string{"RestSharp"}, Calls: scan.Rules{
		"RestRequest": func(c scan.Call) { c.Request(c.Arg(1).MethodTemplate(graph.AnyMethod), c.Arg(0)) },
	}}
}

// builtMethod is the one that some step of a request's builder names.
func builtMethod(c scan.Call, steps []scan.Node) string {
	for _, step := range steps {
		if name := strings.ToUpper(step.LastName()); name == "METHOD" {
			return step.Arg(0).MethodTemplate(graph.AnyMethod)
		} else if scan.MethodIn(name) == name {
			return name
		}
	}
	return "GET"
}

func javaClient() scan.Framework {
	return scan.Framework{Name: "HttpClient", Kind: scan.Clients, Family: scan.JVM, Packages: []string{"java.net.http"}, Calls: scan.Rules{
		"newBuilder": func(c scan.Call) {
			c.Request(builtMethod(c, c.Following()), c.Link(c.Following(), "uri").Arg(0).Or(c.Arg(0)))
		},
	}}
}

func okHTTP() scan.Framework {
	return scan.Framework{Name: "OkHttp", Kind: scan.Clients, Family: scan.JVM, Packages: []string{"okhttp3"}, Calls: scan.Rules{
		"url": func(c scan.Call) { c.Request(builtMethod(c, c.WholeChain()), c.Arg(0)) },
	}}
}

func retrofit() scan.Framework {
	return scan.Framework{Name: "Retrofit", Kind: scan.Clients, Family: scan.JVM, Packages: []string{"retrofit2.http"}, Decorators: scan.Rules{"GET POST PUT PATCH DELETE HEAD": scan.AnnotatedRequest}}
}

func ktorClient() scan.Framework {
	return scan.Framework{Name: "Ktor", Kind: scan.Clients, Family: scan.JVM, File: func(s *scan.Scan) {
		if !s.ImportsAny("io.ktor.client") {
			return
		}
		// The verbs are extensions, so it is the receiver that tells.
		for c := range s.CallsNamed("get", "post", "put", "patch", "delete") {
			if scan.EndsInAny(c.Receiver().ExternalName(), "HttpClient HttpClient()") {
				scan.VerbRequest(c)
			}
		}
	}}
}
