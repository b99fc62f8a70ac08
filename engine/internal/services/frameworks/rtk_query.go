package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"

func init() { register(rtkQuery) }

// rtkQuery reads build.query({query: id => address}), where the function may also give a record with a url and a method.
func rtkQuery() Framework {
	return Framework{Name: "RTK Query", Kind: Clients, Family: script, File: func(s *scan) {
		base, definesEndpoints := "", false
		for c := range s.callsNamed("createApi", "injectEndpoints") {
			base, definesEndpoints = c.apiBase(), true
		}
		if !definesEndpoints {
			return
		}
		for c := range s.callsNamed("query", "mutation") {
			if describe, ok := c.option("query").function(); ok {
				c.applyToBranches(func(c call) { c.requestEndpoint(base, c.at(describe.File, describe.Get().Value)) })
			}
		}
	}}
}

func (c call) apiBase() string {
	return c.link(c.chain(), "createApi").option("baseQuery").origin().option("baseUrl").template()
}

func (c call) requestEndpoint(base string, endpoint node) {
	if endpoint.origin().is(facts.List) {
		c.requestText(endpoint.methodOption(), base, endpoint.entryTemplate("url", ""))
	} else {
		c.requestText("GET", base, endpoint.template())
	}
}
