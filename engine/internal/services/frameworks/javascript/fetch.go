package javascript

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(fetch, nuxtFetch, swr, jQuery, xmlHTTPRequest) }

func fetch() scan.Framework {
	packages := []string{"fetch", "window.fetch", "globalThis.fetch", "builtins.fetch", "node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch", "undici"}
	return scan.Framework{Name: "fetch", Kind: scan.Clients, Family: scan.JavaScript, Packages: packages, Calls: scan.Rules{
		// A default import has whatever name its file gives it.
		scan.AnyName: func(c scan.Call) {
			if c.Name == "fetch" || isDefaultImport(c, "node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch") {
				scan.OptionsRequest(c)
			}
		},
	}}
}

func isDefaultImport(c scan.Call, packages ...string) bool {
	return slices.Contains(packages, strings.TrimSuffix(c.Callee().ExternalName(), ".default"))
}

func nuxtFetch() scan.Framework {
	packages := []string{"ofetch", "$fetch", "useFetch", "useLazyFetch", "#app", "#imports", "@vueuse/core"}
	return scan.Framework{Name: "ofetch and Nuxt", Kind: scan.Clients, Family: scan.JavaScript, Packages: packages, Calls: scan.Rules{
		"ofetch $fetch useFetch useLazyFetch": func(c scan.Call) { c.Request(c.Arg(1).MethodOption(), c.Arg(0)) },
	}}
}

// swr is given a key, which is an address only by custom.
func swr() scan.Framework {
	return scan.Framework{Name: "SWR", Kind: scan.Clients, Family: scan.JavaScript, Packages: []string{"swr"}, Calls: scan.Rules{"useSWR useSWRImmutable": func(c scan.Call) {
		c.Tentative = true
		c.Request("GET", c.Arg(0))
	}}}
}

func jQuery() scan.Framework {
	return scan.Framework{Name: "jQuery", Kind: scan.Clients, Family: scan.JavaScript, Packages: []string{"$", "jQuery", "jquery"}, Calls: scan.Rules{
		"ajax": scan.OptionsRequest,
		"get getJSON post": func(c scan.Call) {
			if on := c.Receiver(); !on.IsCall() && !on.Origin().IsCall() {
				scan.VerbRequest(c)
			}
		},
	}}
}

func xmlHTTPRequest() scan.Framework {
	return scan.Framework{Name: "XMLHttpRequest", Kind: scan.Clients, Family: scan.JavaScript, Packages: []string{"XMLHttpRequest", "builtins.XMLHttpRequest"}, Calls: scan.Rules{"open": scan.MethodRequest}}
}
