package frameworks

import "strings"

func init() { register(fiber) }

func fiber() Framework {
	return Framework{
		Name: "Fiber", Kind: Routes, Family: goFamily, Packages: []string{"github.com/gofiber/fiber"}, Groups: []string{"Group", "Route"},
		Calls: rules{
			"Get Post Put Patch Delete Head Options Connect Trace All": func(c call) {
				// The context's Get reads a header, with a default.
				if !strings.Contains(c.receiver().external(), "Ctx") {
					verbRoute(-1)(c)
				}
			},
			"Add":   methodsThenPath(-1),
			"Group": prefixGroup,
			"Route": group,
			"Mount Use": func(c call) {
				if c.arg(1).isRouter() {
					mountAt(c)
				}
			},
		},
	}
}
