package dotnet

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/inflect"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(razorPages) }

func razorPages() scan.Framework {
	return scan.Framework{Name: "Razor Pages and Blazor", Kind: scan.Routes, Family: scan.DotNet, Slashes: signals.NoFinalSlash, File: func(s *scan.Scan) {
		switch path.Ext(s.File.Path) {
		case ".razor":
			for _, page := range directives(s, "@page") {
				s.In(s.ParentOf(page)).Route("", []string{"GET"}, s.ValueOf(page).Literal(), s.ParentOf(page))
			}
		case ".cshtml":
			for _, page := range directives(s, "@page") {
				for _, address := range pageAddresses(s.File.Path, s.ValueOf(page).Literal()) {
					servePage(s, address)
				}
			}
		}
	}}
}

// directives lists the hidden members that the front end leaves for a directive.
func directives(s *scan.Scan, name string) (found []facts.Symbol) {
	for id := range s.File.Defs {
		if s.File.Defs[id].Name == name {
			found = append(found, s.Own(facts.DefID(id)))
		}
	}
	return found
}

// pageAddresses puts a page's template after its path below Pages, unless the template starts at the root.
func pageAddresses(file, template string) []string {
	above, below, isPage := strings.Cut("/"+strings.TrimSuffix(file, ".cshtml"), "/Pages/")
	if !isPage {
		return nil
	}
	if rooted := strings.TrimPrefix(template, "~"); strings.HasPrefix(rooted, "/") {
		return []string{rooted}
	}
	if path.Base(path.Dir(above)) == "Areas" {
		below = path.Base(above) + "/" + below
	}
	addresses := []string{path.Join("/", below, template)}
	if path.Base(below) == "Index" {
		addresses = append(addresses, path.Join("/", path.Dir(below), template))
	}
	return addresses
}

// servePage gives each handler, such as OnPostDeleteAsync, its method. A page without one for GET is rendered as it is.
func servePage(s *scan.Scan, address string) {
	c, hasGet := s.WholeFile(), false
	c.Line = 1
	for _, model := range directives(s, "@model") {
		class, ok := s.ValueOf(model).Class()
		if !ok {
			continue
		}
		for _, method := range s.Methods(class) {
			words := strings.Split(inflect.Snake(method.Get().Name), "_")
			if len(words) < 2 || words[0] != "on" || !method.Get().Flags.Has(graph.Exported) || s.Decorator(method, "NonHandler").Present() {
				continue
			}
			if scan.HasWord("get post put patch delete head", words[1]) {
				c.Route("", []string{strings.ToUpper(words[1])}, address, method)
				hasGet = hasGet || words[1] == "get"
			}
		}
	}
	if !hasGet {
		c.Route("", []string{"GET"}, address, c.From)
	}
}
