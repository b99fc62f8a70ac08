package frameworks

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(nextJS) }

func nextJS() Framework {
	return Framework{Name: "Next.js", Kind: Routes, Family: script, Slashes: noFinalSlash, File: func(s *scan) {
		stem := strings.TrimSuffix(s.file.Path, path.Ext(s.file.Path))
		name := path.Base(stem)
		if below, ok := nextFolder(s, stem, "app"); ok && name == "route" {
			for _, method := range httpMethods {
				nextRoute(s, path.Dir(below), method, method)
			}
		} else if ok && name == "page" {
			nextRoute(s, path.Dir(below), "GET", "default")
		} else if below, ok := nextFolder(s, stem, "pages"); ok && !strings.HasPrefix(name, "_") {
			method := "GET"
			if strings.HasPrefix(below, "/api/") {
				method = graph.AnyMethod
			}
			nextRoute(s, strings.TrimSuffix(below, "/index"), method, "default")
		}
	}}
}

// nextFolder gives a file's path below a routing folder of a project that depends on Next.js.
func nextFolder(s *scan, stem, folder string) (below string, ok bool) {
	if !strings.Contains("/"+stem, "/"+folder+"/") {
		return "", false
	}
	root, found := s.folderWith("package.json")
	if !found || !slices.Contains(s.Providers(facts.DependencyKey("next")), path.Join(root, "package.json")) {
		return "", false
	}
	if below, ok = strings.CutPrefix(stem, path.Join(root, folder)+"/"); !ok {
		below, ok = strings.CutPrefix(stem, path.Join(root, "src", folder)+"/")
	}
	return "/" + below, ok
}

func nextRoute(s *scan, folders, method, export string) {
	exported := s.file.Bound(facts.ExportScope, export)
	// A folder such as (.)photo shows another page's address in its own way.
	if len(exported) == 0 || strings.Contains(folders, "/_") || strings.Contains(folders, "/(.") {
		return
	}
	// Groups and slots organise files without being part of the address.
	segments := slices.DeleteFunc(strings.Split(folders, "/"), func(segment string) bool {
		return strings.HasPrefix(segment, "@") || strings.HasPrefix(segment, "(") && strings.HasSuffix(segment, ")")
	})
	c := call{node: s.at(s.file, exported[0].Value), from: s.own(0), line: 1}
	handler := c.handler(c.node)
	if handler.File == s.file {
		c.line = s.lineOf(handler)
	}
	c.route("", []string{method}, strings.Join(segments, "/"), handler)
}
