package javascript

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(nestJS) }

// A path is made of the global prefix, the version, the module's path, the controller's and the method's.
func nestJS() scan.Framework {
	return scan.Framework{
		Name: "NestJS", Kind: scan.Routes, Family: scan.JavaScript, Packages: []string{"@nestjs/common", "@nestjs/core", "@nestjs/config", "nest-router"}, Slashes: signals.NoFinalSlash,
		Decorators: scan.Rules{"Get Post Put Patch Delete Head Options All Sse": nestRoute},
		Calls: scan.Rules{
			"setGlobalPrefix":  nestGlobalPrefix,
			"registerAs":       nestPrefixSettings,
			"enableVersioning": nestVersioning,
			"register forRoutes": func(c scan.Call) {
				if c.Receiver().LastName() == "RouterModule" {
					nestModules(c, c.Arg(0), "", scan.MaxWrappers)
				}
			},
		},
	}
}

// nestApplication is that of the file's package, or of its project in a workspace.
func nestApplication(c scan.Call) scan.Router {
	folder, _ := c.FolderWith("package.json", "tsconfig.app.json")
	return scan.Router("nest " + folder)
}

func nestRoute(c scan.Call) {
	controller := c.Decorator(c.ParentOf(c.From), "Controller")
	base, version, on := controller.Arg(0), controller.Option("version"), scan.VariableRouter(c.ParentOf(c.From))
	if options := base.Origin(); options.Is(facts.List) && len(options.Positional()) == 0 {
		base = options.Keyword("path")
	}
	if own := c.Decorator(c.From, "Version"); own.Present() {
		version, on = own.Arg(0), scan.VariableRouter(c.From)
	}
	for _, parent := range nestVersions(c, version) {
		c.Mount(parent, on, "")
	}
	method := scan.MethodIn(c.Name)
	if c.Name == "Sse" {
		method = "GET"
	}
	c.ClassRoutes(on, []string{method}, base, c.Arg(0))
}

func nestGlobalPrefix(c scan.Call) {
	var excluded []string
	for _, item := range c.Option("exclude").Each() {
		record := item.Origin()
		if text, ok := record.Keyword("path").Or(item).Constant(); ok {
			excluded = append(excluded, record.Keyword("method").Verbs(graph.AnyMethod)[0]+" "+text)
		}
	}
	c.Send(c.From, 0, &signals.Prefix{Router: string(nestApplication(c)), Path: c.Arg(0).Template(), Except: excluded})
}

// nestPrefixSettings tells the defaults of the prefixes in registerAs("app", () => ({ apiPrefix: "api" })).
func nestPrefixSettings(c scan.Call) {
	factory, ok := c.Arg(1).Function()
	if !ok {
		return
	}
	for _, entry := range c.At(factory.File, factory.Get().Value).Each() {
		if value, known := entry.Constant(); known && strings.HasSuffix(strings.ToLower(entry.Expr().Text), "prefix") {
			c.Send(c.From, 0, &signals.PrefixSetting{Name: c.Arg(0).Text() + "." + entry.Expr().Text, Default: value})
		}
	}
}

func nestVersioning(c scan.Call) {
	if kind := c.Option("type"); kind.Present() && kind.LastName() != "URI" {
		return
	}
	application, letter := nestApplication(c), "v"
	if custom := c.Option("prefix"); custom.Present() {
		letter = scan.AsPrefix(custom.Text()) // false turns it off
	}
	c.Mount(application, application+" versions", "/"+letter)
	for _, version := range c.Option("defaultVersion").Constants() {
		c.Mount(application, application+" version ", letter+version)
	}
}

// nestVersions gives a router for each version of a route. A version is in the path only if the application puts it there.
func nestVersions(c scan.Call, version scan.Node) (routers []scan.Router) {
	application, names := nestApplication(c), version.Constants()
	if version.Present() && len(names) == 0 {
		return []scan.Router{application} // VERSION_NEUTRAL
	}
	for _, name := range names {
		c.Mount(application+" versions", application+scan.Router(" version "+name), name, signals.IfParentIsServed, signals.WithoutSlash)
	}
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		routers = append(routers, application+scan.Router(" version "+name))
		c.Mount(application, routers[len(routers)-1], "", signals.Fallback)
	}
	return routers
}

// nestModules gives the controllers of each module in a tree the path that the module has there.
func nestModules(c scan.Call, tree scan.Node, outer string, depth int) {
	for _, item := range tree.Each() {
		entry := item.Origin()
		prefix := scan.JoinSegments([]string{outer, entry.Keyword("path").Text()})
		if module, ok := c.Type(entry.Keyword("module").Or(item).Site); ok {
			for _, controller := range c.Decorator(module, "Module").Option("controllers").Each() {
				nestModulePath(c, controller, prefix)
			}
		}
		if depth > 0 {
			nestModules(c, entry.Keyword("children"), prefix, depth-1)
		}
	}
}

func nestModulePath(c scan.Call, controller scan.Node, prefix string) {
	class, ok := c.Type(controller.Site)
	if !ok {
		return
	}
	c.PrefixText(scan.VariableRouter(class), prefix)
	for _, method := range c.Methods(class) {
		if c.Decorator(method, "Version").Present() {
			c.PrefixText(scan.VariableRouter(method), prefix)
		}
	}
}
