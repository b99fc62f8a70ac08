package javascript

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(rtkQuery) }

// rtkQuery reads build.query({query: id => address}), where the function may also give a record with a url and a method.
func rtkQuery() scan.Framework {
	return scan.Framework{Name: "RTK Query", Kind: scan.Clients, Family: scan.JavaScript, File: func(s *scan.Scan) {
		base, definesEndpoints := "", false
		for c := range s.CallsNamed("createApi", "injectEndpoints") {
			base, definesEndpoints = apiBase(c), true
		}
		if !definesEndpoints {
			return
		}
		for c := range s.CallsNamed("query", "mutation") {
			if describe, ok := c.Option("query").Function(); ok {
				c.ApplyToBranches(func(c scan.Call) { requestEndpoint(c, base, c.At(describe.File, describe.Get().Value)) })
			}
		}
	}}
}

func apiBase(c scan.Call) string {
	return c.Link(c.Chain(), "createApi").Option("baseQuery").Origin().Option("baseUrl").Template()
}

func requestEndpoint(c scan.Call, base string, endpoint scan.Node) {
	if endpoint.Origin().Is(facts.List) {
		c.RequestText(endpoint.MethodOption(), base, endpoint.EntryTemplate("url", ""))
	} else {
		c.RequestText("GET", base, endpoint.Template())
	}
}
