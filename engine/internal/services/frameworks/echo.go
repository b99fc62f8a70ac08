package frameworks

func init() { register(echo) }

func echo() Framework {
	return Framework{
		Name: "Echo", Kind: Routes, Family: goFamily, Packages: []string{"github.com/labstack/echo"}, Groups: []string{"Group"}, Slashes: exactSlashes,
		Calls: rules{
			"GET POST PUT PATCH DELETE HEAD OPTIONS CONNECT TRACE Any": sureVerbRoute(1),
			"Add Match":       methodsThenPath(2),
			"Static StaticFS": staticRoute("*", "GET"),
			"File FileFS": func(c call) {
				if c.receiver().isRouter() { // a context sends a file by the same names
					staticRoute("", "GET")(c)
				}
			},
			"Group": prefixGroup,
		},
	}
}
