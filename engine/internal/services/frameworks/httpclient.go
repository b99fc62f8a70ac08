package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(dotnetClient, refit, restSharp, javaClient, okHTTP, retrofit, ktorClient) }

func dotnetClient() Framework {
	return Framework{Name: "HttpClient", Kind: Clients, Family: dotnet, Packages: []string{"System.Net.Http"}, Ambient: true, Calls: rules{
		"GetAsync GetStringAsync GetStreamAsync GetByteArrayAsync PostAsync PutAsync PatchAsync DeleteAsync": func(c call) {
			// Caches and stores have a GetAsync too.
			c.tentative = !strings.Contains(c.receiver().external(), "HttpClient")
			if !c.tentative || endsInAny(strings.ToLower(c.receiver().holderName()), "client http") {
				verbRequest(c)
			}
		},
		"GetFromJsonAsync PostAsJsonAsync PutAsJsonAsync PatchAsJsonAsync DeleteFromJsonAsync": verbRequest,
		"HttpRequestMessage": methodRequest,
	}}
}

func refit() Framework {
	return Framework{Name: "Refit", Kind: Clients, Family: dotnet, Packages: []string{"Refit"}, Ambient: true, Decorators: rules{"Get Post Put Patch Delete Head": annotatedRequest}}
}

func restSharp() Framework {
	return Framework{Name: "RestSharp", Kind: Clients, Family: dotnet, Packages: []string{"RestSharp"}, Calls: rules{
		"RestRequest": func(c call) { c.request(c.arg(1).methodTemplate(graph.AnyMethod), c.arg(0)) },
	}}
}

// builtMethod is the one that some step of a request's builder names.
func (c call) builtMethod(steps []node) string {
	for _, step := range steps {
		if name := strings.ToUpper(step.lastName()); name == "METHOD" {
			return step.arg(0).methodTemplate(graph.AnyMethod)
		} else if methodIn(name) == name {
			return name
		}
	}
	return "GET"
}

func javaClient() Framework {
	return Framework{Name: "HttpClient", Kind: Clients, Family: jvm, Packages: []string{"java.net.http"}, Calls: rules{
		"newBuilder": func(c call) {
			c.request(c.builtMethod(c.following()), c.link(c.following(), "uri").arg(0).or(c.arg(0)))
		},
	}}
}

func okHTTP() Framework {
	return Framework{Name: "OkHttp", Kind: Clients, Family: jvm, Packages: []string{"okhttp3"}, Calls: rules{
		"url": func(c call) { c.request(c.builtMethod(c.wholeChain()), c.arg(0)) },
	}}
}

func retrofit() Framework {
	return Framework{Name: "Retrofit", Kind: Clients, Family: jvm, Packages: []string{"retrofit2.http"}, Decorators: rules{"GET POST PUT PATCH DELETE HEAD": annotatedRequest}}
}

func ktorClient() Framework {
	return Framework{Name: "Ktor", Kind: Clients, Family: jvm, File: func(s *scan) {
		if !s.imports("io.ktor.client") {
			return
		}
		// The verbs are extensions, so it is the receiver that tells.
		for c := range s.callsNamed("get", "post", "put", "patch", "delete") {
			if endsInAny(c.receiver().external(), "HttpClient HttpClient()") {
				verbRequest(c)
			}
		}
	}}
}
