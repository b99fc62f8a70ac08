package frameworks

import "strings"

func init() { register(axum) }

func axum() Framework {
	return Framework{
		Name: "Axum", Kind: Routes, Family: rust, Packages: []string{"axum"},
		Calls: rules{
			"route": func(c call) {
				for _, verb := range c.arg(1).chain() {
					if name := verb.lastName(); name == "any" || strings.EqualFold(methodIn(name), name) {
						c.route(c.receiver().router(), []string{methodIn(name)}, c.arg(0).text(), c.handler(verb.arg(0)))
					}
				}
			},
			"nest":  mountAt,
			"merge": func(c call) { c.mount(c.receiver().router(), c.arg(0).router(), "") },
		},
	}
}
