package frameworks

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(fastify) }

func fastify() Framework {
	return Framework{
		Name: "Fastify", Kind: Routes, Family: script, Packages: []string{"fastify"}, Untyped: true,
		Calls: rules{
			// On a receiver of unknown type, Express's rule has already said the same.
			"get post put patch delete head options all": func(c call) {
				if c.tentative = c.tentative && !isFastifyParameter(c); c.tentative {
					return
				}
				if handler := c.option("handler"); handler.exists() {
					c.route(c.receiver().router(), []string{methodIn(c.name)}, c.arg(0).text(), c.handler(handler))
				} else {
					verbRoute(-1)(c)
				}
			},
			"route": func(c call) {
				c.tentative = c.tentative && !isFastifyParameter(c)
				if url := c.option("url", "path"); url.exists() {
					c.route(c.receiver().router(), c.option("method").methods(graph.AnyMethod), url.text(), c.handler(c.option("handler")))
				}
			},
			"register": func(c call) {
				c.tentative = c.tentative && !isFastifyParameter(c)
				if plugin, ok := c.arg(0).function(); ok {
					c.mount(c.receiver().router(), parameterRouter(plugin, 0), c.option("prefix").text())
				} else if file := c.arg(0).importedFile(); file != "" {
					c.mount(c.receiver().router(), pluginRouter(file), c.option("prefix").text())
				} else if strings.Contains(c.arg(0).external(), "autoload") && !c.option("dirNameRoutePrefix").exists() {
					folder := path.Join(path.Dir(c.file.Path), strings.Join(c.option("dir").origin().pathParts(), "/"))
					c.mount(c.receiver().router(), fileRouter(folder), c.option("options").origin().named("prefix").text())
				}
			},
		},
		File: func(s *scan) {
			autoloadPlugins(s)
			pickedVerbs(s)
		},
	}
}

// pluginRouter is what the plugin that a file exports is given.
func pluginRouter(file string) router { return router("plugin " + file) }

// importedFile is the file in import("./file").
func (n node) importedFile() string {
	steps := maxSteps
	if module := n.find(func(part node) bool { return part.is(facts.Module) }, &steps); module.exists() {
		return module.requiredFile()
	}
	return ""
}

// isFastifyParameter goes by convention, as plugins are often loaded from a folder and never named in code.
func isFastifyParameter(c call) bool {
	server := c.receiver().plain()
	isFirstOfPlugin := server.is(facts.Parameter) && server.expr().Index == 0 && server.definition().Get().Parent == 0
	return server.expr().Text == "fastify" || isFirstOfPlugin && c.imports("fastify-plugin")
}

// pathParts are the constant arguments of a call that joins a path.
func (n node) pathParts() (parts []string) {
	for _, arg := range n.positional() {
		parts = append(parts, arg.constants()...)
	}
	return parts
}

// autoloadPlugins offers the plugin that a file exports to each folder above it, at the path from that folder.
func autoloadPlugins(s *scan) {
	for _, export := range s.defaultExports() {
		plugin, ok := s.at(s.file, export.Value).function()
		if export.Def != 0 && s.file.Defs[export.Def].Label.IsCallable() {
			plugin, ok = s.own(export.Def), true
		}
		if !ok || plugin.File != s.file || plugin.Get().Params.Count == 0 {
			continue
		}
		name := s.file.ParamsOf(plugin.Get())[0].Name
		if !slices.Contains([]string{"fastify", "app", "server", "instance"}, name) && !s.imports("fastify") {
			continue
		}
		c := s.wholeFile()
		c.mount(pluginRouter(s.file.Path), parameterRouter(plugin, 0), "", "tentative")
		for folder, below := path.Dir(s.file.Path), ""; folder != "."; folder, below = path.Dir(folder), path.Join(path.Base(folder), below) {
			c.mount(fileRouter(folder), parameterRouter(plugin, 0), below, "tentative", "fallback")
		}
	}
}
