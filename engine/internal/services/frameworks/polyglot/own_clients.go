package polyglot

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	for _, family := range []string{scan.JavaScript, scan.Python} {
		scan.Register(func() scan.Framework { return ownClients(family) })
	}
}

// ownClients is for a program's interface with a get(url), whose implementation may be put together at run time.
func ownClients(family string) scan.Framework {
	return scan.Framework{Name: "A program's own interface", Kind: scan.Clients, Family: family, File: func(s *scan.Scan) {
		s.Tentative = true
		for c := range s.CallsNamed("get", "post", "put", "patch", "delete") {
			if to := c.Target(); to.Present && to.IsNamedLikeWrapper && s.IsAbstract(to.Callable) && to.Callable.Get().Params.Count > 0 &&
				scan.EndsInAny(strings.ToLower(to.Callable.File.ParamsOf(to.Callable.Get())[0].Name), "url uri endpoint") {
				c.ApplyToBranches(scan.VerbRequest)
			}
		}
		s.Tentative = false
	}}
}
