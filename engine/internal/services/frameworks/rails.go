package frameworks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(rails) }

func rails() Framework {
	return Framework{Name: "Rails", Kind: Routes, Family: ruby, Slashes: noFinalSlash, File: func(s *scan) {
		if file := "/" + s.file.Path; !strings.HasSuffix(file, "/config/routes.rb") && !strings.Contains(file, "/config/routes/") {
			return
		}
		for c := range s.calls {
			if !c.receiver().exists() {
				c.applyToRows(railsLine, c.enclosing()...)
			}
		}
	}}
}

func railsLine(c call) {
	switch c.name {
	case "get", "post", "put", "patch", "delete", "options", "match", "root":
		railsScopeOf(c).verb(c)
	case "resources", "resource":
		railsScopeOf(c).resources(c)
	case "concerns":
		railsScopeOf(c).concerns(c, c.positional()...)
	case "mount":
		railsScopeOf(c).mount(c)
	case "draw":
		scope := railsScopeOf(c)
		root, _, _ := strings.Cut(c.file.Path, "config/routes")
		c.mount(scope.on, fileRouter(root+"config/routes/"+c.arg(0).text()+".rb"), scope.path)
	}
}

// railsScope is what the blocks around a line of routes.rb add up to.
type railsScope struct {
	// path is where plain routes go; member and collection are those of the resource around.
	path, member, collection string
	module, controller       string
	on                       router
	// outside is the path without the resources around, which is where the members of a shallow resource go.
	outside string
	shallow bool
	// shared are the calls of with_options.
	shared []node
}

func railsScopeOf(c call) (s railsScope) {
	s.on = fileRouter(c.file.Path)
	for _, block := range slices.Backward(c.enclosing()) {
		name := block.railsName()
		switch block.name {
		case "draw":
			if engine := block.receiver().receiver(); engine.lastName() == "Engine" {
				s.on = engineRouter(engine)
				c.needsMount(s.on)
			}
		case "controller":
			s.controller = name.text()
		case "new":
			s.path = s.collection + "/new"
		case "with_options":
			s.shared = append(s.shared, block.node)
		case "namespace":
			s = s.below(block)
			s.module = path.Join(s.module, block.option("module").or(name).text())
		case "scope":
			s = s.below(block)
			s.module, s.controller = path.Join(s.module, block.option("module").text()), cmp.Or(block.option("controller").text(), s.controller)
		case "resources", "resource":
			s = s.inside(block, name.text())
		case "member":
			s.path = s.member
		case "collection":
			s.path = s.collection
		case "shallow":
			s.shallow = true
		case "concern":
			s = railsScope{on: concernRouter(name.text())}
		}
	}
	return s
}

func concernRouter(name string) router { return router("concern " + name) }

func engineRouter(class node) router {
	return router("engine " + class.site.File.Render(class.site.ID))
}

// railsName is a block's first argument, unless that is the block itself.
func (c call) railsName() node {
	if c.arg(0).is(facts.DefRef) {
		return c.to(0)
	}
	return c.arg(0)
}

// railsSegment is what a block adds to the path: its name, unless it is given a path, which may be empty or nil.
func (c call) railsSegment(name string) string {
	switch given := c.option("path"); {
	case given.is(facts.Nothing):
		return ""
	case given.exists():
		return given.text()
	}
	return name
}

func (s railsScope) below(block call) railsScope {
	segment := block.railsSegment(block.railsName().text())
	s.path, s.outside = joinSegments([]string{s.path, segment}), joinSegments([]string{s.outside, segment})
	s.shallow = s.shallow || block.option("shallow").expr().Text == "true"
	return s
}

// option is given on a line, or by a with_options around it.
func (s railsScope) option(c call, name string) node {
	found := c.option(name)
	for _, block := range slices.Backward(s.shared) {
		found = found.or(block.option(name))
	}
	return found
}

// mount reads mount App => "/path" and mount App, at: "/path".
func (s railsScope) mount(c call) {
	at := c.option("at")
	if items := c.items(); !at.exists() && len(items) > 0 {
		at = items[0]
	}
	prefix := joinSegments([]string{s.path, at.text()})
	c.route(s.on, []string{graph.AnyMethod}, prefix, c.from)
	c.mount(s.on, engineRouter(c.arg(0)), prefix)
}

func (s railsScope) concerns(c call, names ...node) {
	for _, list := range names {
		for _, name := range list.constants() {
			c.mount(s.on, concernRouter(name), s.path)
		}
	}
}

func (s railsScope) inside(resource call, name string) railsScope {
	s.collection = joinSegments([]string{s.path, resource.railsSegment(name)})
	s.module, s.controller = path.Join(s.module, resource.option("module").text()), resource.option("controller").text()
	if resource.name == "resource" {
		s.path, s.member, s.controller = s.collection, s.collection, cmp.Or(s.controller, strings.TrimSuffix(name, "s")+"s")
		return s
	}
	key := cmp.Or(resource.option("param").text(), "id")
	members := s.collection
	if s.shallow = s.shallow || resource.option("shallow").expr().Text == "true"; s.shallow {
		members = joinSegments([]string{s.outside, path.Base(s.collection)})
	}
	s.path, s.member, s.controller = members+"/:"+singular(name)+"_"+key, members+"/:"+key, cmp.Or(s.controller, name)
	return s
}

func (s railsScope) resources(c call) {
	for _, arg := range c.positional() {
		name, ok := arg.constant()
		if !ok {
			continue
		}
		only, except := s.option(c, "only"), s.option(c, "except")
		own := s.inside(c, name)
		own.concerns(c, c.option("concerns"))
		hasForms := !own.isAPI(c)
		for _, action := range resourceActions("new", "new", "create") {
			if action.isForm && !hasForms && !only.exists() {
				continue
			}
			base := own.collection
			if action.member {
				base = own.member
			}
			if action.chosen([]node{only}, []node{except}) && (c.name == "resources" || action.name != "index") {
				c.route(s.on, []string{action.method}, joinSegments([]string{base, action.suffix}), own.action(c, own.controller+"#"+action.name))
			}
		}
	}
}

func (s railsScope) verb(c call) {
	routePath, target := c.arg(0).text(), s.option(c, "to").text()
	if first := c.items(); len(first) > 0 && first[0].is(facts.Named) && c.name != "root" {
		routePath, target = cmp.Or(first[0].expr().Text, graph.Hole), first[0].text() // get "path" => "controller#action"
	}
	methods := s.option(c, "via").methods(methodIn(c.name))
	if c.name == "root" {
		routePath, target, methods = "", cmp.Or(target, routePath), []string{"GET"}
	}
	switch c.option("on").text() {
	case "member":
		s.path = s.member
	case "collection":
		s.path = s.collection
	case "new":
		s.path = s.collection + "/new"
	}
	if !strings.Contains(target, "#") {
		target = cmp.Or(c.option("controller").text(), s.controller, path.Dir(routePath)) + "#" + cmp.Or(c.option("action").text(), path.Base(routePath))
	}
	c.route(s.on, methods, s.pathOf(c, routePath), s.action(c, target))
}

// pathOf gives the usual actions of a resource no segment of their own.
func (s railsScope) pathOf(c call, name string) string {
	segment := cmp.Or(c.railsSegment(name), name)
	if (s.path == s.member || s.path == s.collection) && s.path != "" && slices.Contains([]string{"index", "create", "show", "update", "destroy"}, segment) {
		segment = ""
	}
	if s.option(c, "format").expr().Text == "true" {
		return joinSegments([]string{s.path, segment}) + ".:format"
	}
	return joinSegments([]string{s.path, segment})
}

// isAPI tells whether the controller is one of an API, for which Rails draws no forms.
func (s railsScope) isAPI(c call) bool {
	class, ok := s.class(c, s.controller)
	if !ok {
		return false
	}
	_, outside := c.Ancestors(class)
	return slices.Contains(outside, "ActionController.API")
}

// action finds "controller#action".
func (s railsScope) action(c call, target string) facts.Symbol {
	controller, action, _ := strings.Cut(target, "#")
	if class, ok := s.class(c, controller); ok {
		return methodOrClass(c, class, action)
	}
	return c.from
}

// class finds a controller by its name and the path of its file.
func (s railsScope) class(c call, controller string) (facts.Symbol, bool) {
	className := ""
	for word := range strings.FieldsFuncSeq(path.Base(controller), func(letter rune) bool { return letter == '_' }) {
		className += strings.ToUpper(word[:1]) + word[1:]
	}
	for _, class := range c.Defined(className + "Controller") {
		if strings.HasSuffix(class.File.Path, "controllers/"+path.Join(s.module, controller)+"_controller.rb") {
			return class, true
		}
	}
	return facts.Symbol{}, false
}
