package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() { register(gorilla) }

func gorilla() Framework {
	methods := func(c call) (methods []string) {
		for _, arg := range c.link(c.wholeChain(), "Methods").items() {
			methods = append(methods, arg.methodTemplates()...)
		}
		if methods == nil {
			return []string{graph.AnyMethod}
		}
		return methods
	}
	return Framework{
		Name: "gorilla/mux", Kind: Routes, Family: goFamily, Packages: []string{"github.com/gorilla/mux"},
		Groups: []string{"PathPrefix", "Path"}, Slashes: exactSlashes,
		Calls: rules{
			"Handle HandleFunc":   func(c call) { goHandle(c, methods(c), c.arg(0).template(), c.arg(1)) },
			"Handler HandlerFunc": func(c call) { goHandle(c, methods(c), "", c.arg(0)) },
			"PathPrefix Path":     prefixGroup,
		},
	}
}
