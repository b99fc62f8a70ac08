package golang

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(chi) }

func chi() scan.Framework {
	return scan.Framework{
		Name: "chi", Kind: scan.Routes, Family: scan.Go, Packages: []string{"github.com/go-chi/chi"}, Groups: []string{"Route", "Group"},
		Calls: scan.Rules{
			"Get Post Put Patch Delete Head Options Connect Trace": scan.VerbRoute(1),
			"Handle HandleFunc": func(c scan.Call) { goHandle(c, []string{graph.AnyMethod}, c.Arg(0).Template(), c.Arg(1)) },
			"Method MethodFunc": func(c scan.Call) { goHandle(c, c.Arg(0).MethodTemplates(), c.Arg(1).Template(), c.Arg(2)) },
			"Route Group":       scan.Group,
			"Mount":             scan.MountAt,
		},
	}
}
