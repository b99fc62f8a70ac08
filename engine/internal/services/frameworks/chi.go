package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() { register(chi) }

func chi() Framework {
	return Framework{
		Name: "chi", Kind: Routes, Family: goFamily, Packages: []string{"github.com/go-chi/chi"}, Groups: []string{"Route", "Group"},
		Calls: rules{
			"Get Post Put Patch Delete Head Options Connect Trace": verbRoute(1),
			"Handle HandleFunc": func(c call) { goHandle(c, []string{graph.AnyMethod}, c.arg(0).template(), c.arg(1)) },
			"Method MethodFunc": func(c call) { goHandle(c, c.arg(0).methodTemplates(), c.arg(1).template(), c.arg(2)) },
			"Route Group":       group,
			"Mount":             mountAt,
		},
	}
}
