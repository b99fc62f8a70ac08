package jvm

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(myBatis) }

// myBatis leads a mapper's methods, and the calls that name a statement, to the statements in XML.
func myBatis() scan.Framework {
	return scan.Framework{Name: "MyBatis", Kind: scan.Data, Family: scan.JVM, File: func(s *scan.Scan) {
		for mapper := range s.Classes {
			if mapper.Get().Label != graph.Interface {
				continue
			}
			namespace := signals.NamedQueryKey("mybatis", graph.Qualify(packageOf(s.File), mapper.Get().Name))
			if len(s.Providers(namespace)) == 0 {
				continue
			}
			for _, method := range s.Methods(mapper) {
				s.In(method).Dispatches(namespace + "." + method.Get().Name)
			}
		}
		for c := range s.CallsNamed("selectOne", "selectList", "selectMap", "selectCursor", "insert", "update", "delete") {
			if strings.Contains(c.Receiver().ExternalName(), "SqlSession") {
				c.Dispatches(signals.NamedQueryKey("mybatis", c.Arg(0).Literal()))
			}
		}
	}}
}

func packageOf(f *facts.File) string {
	for _, scope := range f.Namespaces {
		if name := f.Scopes[scope].Namespace; name != "" {
			return name
		}
	}
	return ""
}
