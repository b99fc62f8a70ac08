package frameworks

import (
	"slices"
	"strings"
)

func init() { register(fetch, nuxtFetch, swr, jQuery, xmlHTTPRequest) }

func fetch() Framework {
	packages := []string{"fetch", "window.fetch", "globalThis.fetch", "builtins.fetch", "node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch", "undici"}
	return Framework{Name: "fetch", Kind: Clients, Family: script, Packages: packages, Calls: rules{
		// A default import has whatever name its file gives it.
		anyName: func(c call) {
			if c.name == "fetch" || c.isDefaultImport("node-fetch", "cross-fetch", "isomorphic-fetch", "isomorphic-unfetch") {
				optionsRequest(c)
			}
		},
	}}
}

func (c call) isDefaultImport(packages ...string) bool {
	return slices.Contains(packages, strings.TrimSuffix(c.callee().external(), ".default"))
}

func nuxtFetch() Framework {
	packages := []string{"ofetch", "$fetch", "useFetch", "useLazyFetch", "#app", "#imports"}
	return Framework{Name: "ofetch and Nuxt", Kind: Clients, Family: script, Packages: packages, Calls: rules{
		"ofetch $fetch useFetch useLazyFetch": func(c call) { c.request(c.arg(1).methodOption(), c.arg(0)) },
	}}
}

// swr is given a key, which is an address only by custom.
func swr() Framework {
	return Framework{Name: "SWR", Kind: Clients, Family: script, Packages: []string{"swr"}, Calls: rules{"useSWR": func(c call) {
		c.tentative = true
		c.request("GET", c.arg(0))
	}}}
}

func jQuery() Framework {
	return Framework{Name: "jQuery", Kind: Clients, Family: script, Packages: []string{"$", "jQuery", "jquery"}, Calls: rules{
		"ajax": optionsRequest,
		"get getJSON post": func(c call) {
			if on := c.receiver(); !on.isCall() && !on.origin().isCall() {
				verbRequest(c)
			}
		},
	}}
}

func xmlHTTPRequest() Framework {
	return Framework{Name: "XMLHttpRequest", Kind: Clients, Family: script, Packages: []string{"XMLHttpRequest", "builtins.XMLHttpRequest"}, Calls: rules{"open": methodRequest}}
}
