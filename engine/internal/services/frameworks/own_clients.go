package frameworks

import "strings"

func init() {
	for _, family := range []string{script, python} {
		register(func() Framework { return ownClients(family) })
	}
}

// ownClients is for a program's interface with a get(url), whose implementation may be put together at run time.
func ownClients(family string) Framework {
	return Framework{Name: "A program's own interface", Kind: Clients, Family: family, File: func(s *scan) {
		s.tentative = true
		for c := range s.callsNamed("get", "post", "put", "patch", "delete") {
			if to := c.target(); to.exists && to.isNamedLikeWrapper && s.isAbstract(to.fn) && to.fn.Get().Params.Count > 0 &&
				endsInAny(strings.ToLower(to.fn.File.ParamsOf(to.fn.Get())[0].Name), "url uri endpoint") {
				c.applyToBranches(verbRequest)
			}
		}
		s.tentative = false
	}}
}
