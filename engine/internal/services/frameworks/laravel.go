package frameworks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(laravel) }

func laravel() Framework {
	return Framework{
		Name: "Laravel", Kind: Routes, Family: php, Packages: []string{"Illuminate.Support.Facades.Route", "Illuminate.Routing", "Route"}, Slashes: noFinalSlash,
		Calls: rules{
			"get post put patch delete options any": func(c call) { laravelRoute(c, []string{methodIn(c.name)}, c.arg(0), c.arg(1)) },
			"match":                                 func(c call) { laravelRoute(c, c.arg(0).methods(graph.AnyMethod), c.arg(1), c.arg(2)) },
			"view inertia livewire":                 func(c call) { laravelRoute(c, []string{"GET"}, c.arg(0), c.to(0)) },
			"redirect permanentRedirect":            func(c call) { laravelRoute(c, []string{graph.AnyMethod}, c.arg(0), c.to(0)) },
			"fallback": func(c call) {
				c.route(fileRouter(c.file.Path), []string{"GET"}, laravelPath(c, "{fallbackPlaceholder}"), laravelAction(c, c.arg(0)))
			},
			"resource apiResource singleton apiSingleton": func(c call) { laravelResource(c, c.arg(0).text(), c.arg(1)) },
			"resources apiResources": func(c call) {
				for _, entry := range c.arg(0).each() {
					laravelResource(c, entry.expr().Text, entry)
				}
			},
		},
		File: laravelFiles,
	}
}

// laravelPath joins a path to the prefixes of its own chain and its groups.
func laravelPath(c call, routePath string) string {
	parts := []string{routePath}
	for _, level := range append([]call{c}, c.enclosing()...) {
		if level.name == "group" {
			parts = append(parts, level.option("prefix").text())
		}
		parts = append(parts, c.link(level.chain(), "prefix").arg(0).text())
	}
	slices.Reverse(parts)
	return joinSegments(parts)
}

// laravelFiles mounts the files of routes that a group loads, and routes/api.php where Laravel does unless told otherwise.
func laravelFiles(s *scan) {
	if strings.HasSuffix("/"+s.file.Path, "/routes/api.php") {
		s.wholeFile().mount("", fileRouter(s.file.Path), "api", "fallback")
	}
	for _, required := range s.file.Imports {
		if strings.HasSuffix(required.Spec, ".php") && strings.Contains("/"+s.file.Path, "/routes/") {
			laravelRequire(s, required)
		}
	}
	for c := range s.calls {
		switch c.name {
		case "group":
			if _, isClosure := c.arg(-1).function(); !isClosure {
				c.mount(fileRouter(s.file.Path), laravelFile(c.arg(-1)), laravelPath(c, ""))
			}
		case "base_path":
			if _, isArgument := c.nest().user[c.site.ID]; !isArgument && slices.ContainsFunc(c.enclosing(), func(outer call) bool { return outer.name == "group" }) {
				c.mount(fileRouter(s.file.Path), laravelFile(c.node), laravelPath(c, ""))
			}
		case "withRouting":
			if prefix := c.named("apiPrefix"); prefix.exists() {
				c.mount("", laravelFile(c.named("api")), prefix.text())
			}
		}
	}
}

// laravelRequire mounts a required file in the innermost group around it.
func laravelRequire(s *scan, required facts.Import) {
	prefix := ""
	for c := range s.calls {
		if body := c.arg(-1).plain(); c.name == "group" && body.is(facts.DefRef) {
			if lines := s.file.Details[body.expr().N]; lines.StartLine <= required.Line && required.Line <= lines.EndLine {
				prefix = laravelPath(c, "")
				break
			}
		}
	}
	s.wholeFile().mount(fileRouter(s.file.Path), fileRouter(s.ImportedFile(required.Spec)), prefix)
}

// laravelFile reads base_path('routes/x.php') and __DIR__.'/x.php'.
func laravelFile(n node) router {
	folder, name := path.Dir(n.file.Path), asPrefix(n.text())
	if made := n.origin(); made.lastName() == "base_path" {
		folder, _ = n.folderWith("composer.json")
		name = made.arg(0).text()
	}
	if !strings.HasSuffix(name, ".php") {
		return ""
	}
	return fileRouter(path.Join(folder, name))
}

func laravelRoute(c call, methods []string, routePath, action node) {
	if routePath.exists() {
		c.route(fileRouter(c.file.Path), methods, laravelPath(c, routePath.text()), laravelAction(c, action))
	}
}

// laravelAction reads [Class::class, 'method'], Class::class, 'Class@method', or 'method' in a controller's group.
func laravelAction(c call, action node) facts.Symbol {
	class, method := action.inRow().or(action), "__invoke"
	if pair := action.each(); len(pair) == 2 {
		class, method = pair[0], pair[1].text()
	} else if text, ok := action.constant(); ok && strings.Contains(text, "@") {
		name, method, _ := strings.Cut(text[strings.LastIndexByte(text, '\\')+1:], "@")
		for _, found := range c.Defined(name) {
			return methodOrClass(c, found, method)
		}
	} else if _, isClass := phpClass(action); ok && !isClass {
		for _, outer := range c.enclosing() {
			class, method = c.link(outer.chain(), "controller").arg(0).or(class), text
		}
	}
	if found, ok := phpClass(class); ok {
		return methodOrClass(c, found, method)
	}
	return c.from
}

// phpClass is the class that Name::class stands for.
func phpClass(n node) (facts.Symbol, bool) {
	for range maxWrappers {
		if class, ok := n.Type(n.site); ok {
			return class, true
		}
		n = n.arg(0).or(n.to(n.expr().X))
	}
	return facts.Symbol{}, false
}

func laravelResource(c call, name string, controller node) {
	collection, member := laravelResourcePaths(c, name)
	filter := func(name string) []node { return append(c.link(c.following(), name).items(), c.option(name)) }
	class, known := phpClass(controller)
	for _, action := range resourceActions("create", "create", "store") {
		if !laravelOffers(c, action) || !action.chosen(filter("only"), filter("except")) {
			continue
		}
		handler, base := c.from, collection
		if action.member {
			base = member
		}
		if known {
			handler = methodOrClass(c, class, action.name)
		}
		c.route(fileRouter(c.file.Path), []string{action.method}, laravelPath(c, joinSegments([]string{base, action.suffix})), handler)
	}
}

func isSingleton(c call) bool { return strings.HasSuffix(c.name, "ingleton") }

// laravelResourcePaths spells out a name such as photos.comments.
func laravelResourcePaths(c call, dotted string) (collection, member string) {
	var parts []string
	for name := range strings.SplitSeq(dotted, ".") {
		parameter := strings.ReplaceAll(singular(path.Base(name)), "-", "_")
		parts = append(parts, name, "{"+cmp.Or(c.link(c.following(), "parameters").option(name).text(), parameter)+"}")
	}
	collection = joinSegments(parts[:len(parts)-1])
	switch {
	case isSingleton(c):
		return collection, collection
	case c.link(c.following(), "shallow").exists():
		return collection, joinSegments(parts[len(parts)-2:])
	}
	return collection, joinSegments(parts)
}

func laravelOffers(c call, action resourceAction) bool {
	switch {
	case action.isForm && strings.HasPrefix(c.name, "api"):
		return false
	case !isSingleton(c):
		return true
	case action.name == "destroy":
		return c.link(c.following(), "creatable", "destroyable").exists()
	}
	return action.member || action.name != "index" && c.link(c.following(), "creatable").exists()
}
