package frameworks

func init() { register(fastAPI) }

func fastAPI() Framework {
	pathOf := func(c call) string { return c.arg(0).or(c.named("path")).template() }
	return Framework{
		Name: "FastAPI", Kind: Routes, Family: python, Packages: []string{"fastapi", "starlette"}, Slashes: exactSlashes,
		Decorators: rules{
			"get post put patch delete head options trace": func(c call) {
				c.route(c.receiver().router(), []string{methodIn(c.name)}, pathOf(c), c.from)
			},
			"api_route route": func(c call) { c.route(c.receiver().router(), c.named("methods").methods("GET"), pathOf(c), c.from) },
			"websocket":       func(c call) { c.route(c.receiver().router(), []string{"GET"}, pathOf(c), c.from) },
		},
		File: pythonRouters("fastapi", "prefix"),
		Calls: rules{
			"APIRouter": func(c call) { c.prefix(c.made(), c.named("prefix")) },
			"include_router": func(c call) {
				c.mount(c.receiver().router(), c.arg(0).or(c.named("router")).router(), c.named("prefix").template())
			},
			"mount": func(c call) { c.mount(c.receiver().router(), c.arg(1).or(c.named("app")).router(), pathOf(c)) },
			"Route WebSocketRoute": func(c call) {
				endpoint := c.arg(1).or(c.named("endpoint"))
				if class, ok := c.Type(endpoint.site); !ok || !c.methodRoutes(c.made(), pathOf(c), class) {
					c.route(c.made(), c.named("methods").methods("GET"), pathOf(c), c.handler(endpoint))
				}
			},
			"Mount": func(c call) {
				for _, child := range append(c.named("routes").each(), c.arg(1).or(c.named("app"))) {
					c.mount(c.made(), child.router(), pathOf(c))
				}
			},
			"add_api_route add_route add_api_websocket_route": func(c call) {
				c.route(c.receiver().router(), c.named("methods").methods("GET"), pathOf(c), c.handler(c.arg(1).or(c.named("endpoint"))))
			},
		},
	}
}
