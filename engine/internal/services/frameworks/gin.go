package frameworks

func init() { register(gin) }

func gin() Framework {
	return Framework{
		Name: "Gin", Kind: Routes, Family: goFamily, Packages: []string{"github.com/gin-gonic/gin"}, Groups: []string{"Group"}, Slashes: exactSlashes,
		Calls: rules{
			"GET POST PUT PATCH DELETE HEAD OPTIONS Any": sureVerbRoute(-1),
			"Handle Match":            methodsThenPath(-1),
			"Static StaticFS":         staticRoute("*filepath", "GET", "HEAD"),
			"StaticFile StaticFileFS": staticRoute("", "GET", "HEAD"),
			"Group":                   prefixGroup,
		},
	}
}
