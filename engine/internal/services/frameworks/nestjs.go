package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(nestJS) }

// A path is made of the global prefix, the version, the module's path, the controller's and the method's.
func nestJS() Framework {
	return Framework{
		Name: "NestJS", Kind: Routes, Family: script, Packages: []string{"@nestjs/common", "@nestjs/core", "@nestjs/config", "nest-router"}, Slashes: noFinalSlash,
		Decorators: rules{"Get Post Put Patch Delete Head Options All Sse": nestRoute},
		Calls: rules{
			"setGlobalPrefix":  nestGlobalPrefix,
			"registerAs":       nestPrefixSettings,
			"enableVersioning": nestVersioning,
			"register forRoutes": func(c call) {
				if c.receiver().lastName() == "RouterModule" {
					nestModules(c, c.arg(0), "", maxWrappers)
				}
			},
		},
	}
}

// nestApplication is that of the file's package, or of its project in a workspace.
func nestApplication(c call) router {
	folder, _ := c.folderWith("package.json", "tsconfig.app.json")
	return router("nest " + folder)
}

func nestRoute(c call) {
	controller := c.decorator(c.parentOf(c.from), "Controller")
	base, version, on := controller.arg(0), controller.option("version"), variableRouter(c.parentOf(c.from))
	if options := base.origin(); options.is(facts.List) && len(options.positional()) == 0 {
		base = options.named("path")
	}
	if own := c.decorator(c.from, "Version"); own.exists() {
		version, on = own.arg(0), variableRouter(c.from)
	}
	for _, parent := range nestVersions(c, version) {
		c.mount(parent, on, "")
	}
	method := methodIn(c.name)
	if c.name == "Sse" {
		method = "GET"
	}
	c.classRoutes(on, []string{method}, base, c.arg(0))
}

func nestGlobalPrefix(c call) {
	var excluded []string
	for _, item := range c.option("exclude").each() {
		record := item.origin()
		if text, ok := record.named("path").or(item).constant(); ok {
			excluded = append(excluded, record.named("method").methods(graph.AnyMethod)[0]+" "+text)
		}
	}
	c.signal(graph.PrefixSignal, c.arg(0).template(), c.from, 0, graph.NewProps().Text("router", string(nestApplication(c))).Texts("except", excluded))
}

// nestPrefixSettings tells the defaults of the prefixes in registerAs("app", () => ({ apiPrefix: "api" })).
func nestPrefixSettings(c call) {
	factory, ok := c.arg(1).function()
	if !ok {
		return
	}
	for _, entry := range c.at(factory.File, factory.Get().Value).each() {
		if value, known := entry.constant(); known && strings.HasSuffix(strings.ToLower(entry.expr().Text), "prefix") {
			c.signal(graph.PrefixSettingSignal, c.arg(0).text()+"."+entry.expr().Text, c.from, 0, graph.NewProps().Text("value", value))
		}
	}
}

func nestVersioning(c call) {
	if kind := c.option("type"); kind.exists() && kind.lastName() != "URI" {
		return
	}
	application, letter := nestApplication(c), "v"
	if custom := c.option("prefix"); custom.exists() {
		letter = asPrefix(custom.text()) // false turns it off
	}
	c.mount(application, application+" versions", "/"+letter)
	for _, version := range c.option("defaultVersion").constants() {
		c.mount(application, application+" version ", letter+version)
	}
}

// nestVersions gives a router for each version of a route. A version is in the path only if the application puts it there.
func nestVersions(c call, version node) (routers []router) {
	application, names := nestApplication(c), version.constants()
	if version.exists() && len(names) == 0 {
		return []router{application} // VERSION_NEUTRAL
	}
	for _, name := range names {
		c.mount(application+" versions", application+router(" version "+name), name, "tentative", "glued")
	}
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		routers = append(routers, application+router(" version "+name))
		c.mount(application, routers[len(routers)-1], "", "fallback")
	}
	return routers
}

// nestModules gives the controllers of each module in a tree the path that the module has there.
func nestModules(c call, tree node, outer string, depth int) {
	for _, item := range tree.each() {
		entry := item.origin()
		prefix := joinSegments([]string{outer, entry.named("path").text()})
		if module, ok := c.Type(entry.named("module").or(item).site); ok {
			for _, controller := range c.decorator(module, "Module").option("controllers").each() {
				nestModulePath(c, controller, prefix)
			}
		}
		if depth > 0 {
			nestModules(c, entry.named("children"), prefix, depth-1)
		}
	}
}

func nestModulePath(c call, controller node, prefix string) {
	class, ok := c.Type(controller.site)
	if !ok {
		return
	}
	c.prefixText(variableRouter(class), prefix)
	for _, method := range c.Methods(class) {
		if c.decorator(method, "Version").exists() {
			c.prefixText(variableRouter(method), prefix)
		}
	}
}
