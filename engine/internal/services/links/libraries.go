package links

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// familyOfEcosystem has the ecosystems whose packages are linked.
var familyOfEcosystem = map[string]string{"npm": "javascript", "gomod": "go", "pypi": "python", "maven": "jvm", "nuget": "dotnet", "cargo": "rust"}

// libraryUse is a use of a symbol that another project publishes.
type libraryUse struct {
	link
	name string
}

type (
	librariesKey    struct{}
	dependenciesKey struct{}
	outsideUsesKey  struct{}
)

func librariesOf(g *snapshot.Graph) []signals.Library {
	return snapshot.Memo(g, librariesKey{}, func() []signals.Library { return signals.Of[signals.Library](g.Signals()) })
}

// dependsOn goes by the artifact alone where a library's group is not known, as in a build of Gradle.
func dependsOn(g *snapshot.Graph, l signals.Library) bool {
	all := snapshot.Memo(g, dependenciesKey{}, func() []signals.Dependency { return signals.Of[signals.Dependency](g.Signals()) })
	return slices.ContainsFunc(all, func(d signals.Dependency) bool {
		isSame := strings.EqualFold(d.Name, l.Name) || (strings.HasPrefix(l.Name, ":") && strings.HasSuffix(d.Name, l.Name))
		return isSame && d.Ecosystem == l.Ecosystem
	})
}

// libraryUses lists them for every project that asks for a package which another one publishes.
func (projects group) libraryUses() (all []libraryUse) {
	for i, user := range projects {
		for j, publisher := range projects {
			for _, published := range librariesOf(publisher.Graph) {
				if i != j && dependsOn(user.Graph, published) {
					all = append(all, usesOf(user.Graph, newLibrary(publisher.Graph, published), i, j)...)
				}
			}
		}
	}
	return all
}

func usesOf(g *snapshot.Graph, l *library, user, publisher int) (found []libraryUse) {
	files := snapshot.Memo(g, outsideUsesKey{}, func() []signals.OutsideUses { return signals.Of[signals.OutsideUses](g.Signals()) })
	var global []string
	for _, file := range files {
		if strings.Contains(strings.ToLower(path.Base(file.File)), "using") {
			global = append(global, file.Namespaces...)
		}
	}
	for _, file := range files {
		if file.Family != l.family {
			continue
		}
		for _, use := range file.Uses {
			from, exists := g.ByID(use.From)
			targets := l.find(use.Name, slices.Concat(file.Namespaces, global))
			for _, to := range targets {
				lines := slices.Compact(slices.Sorted(slices.Values(use.Lines)))
				call := snapshot.Edge{From: from, Type: graph.CrossLibrary, Evidence: graph.ByImport, Line: lines[0]}
				if len(targets) > 1 {
					call.Evidence = graph.ByAlternatives
				}
				call.Props = graph.NewProps().Text("via", strings.TrimPrefix(l.Name, ":")).Ints("lines", lines).Done()
				l := link{from: place{user, from}, to: place{publisher, to}, call: call, kind: call.Type, confidence: call.Evidence.Confidence()}
				if exists {
					found = append(found, libraryUse{l, use.Name})
				}
			}
		}
	}
	return found
}

// strandedImports lists the uses of the first project's symbols that led to one in an earlier graph of it, and now lead to none.
func strandedImports(before, now group) (requests []Request) {
	type site struct {
		from place
		name string
	}
	kept := map[site]bool{}
	for _, use := range now.libraryUses() {
		kept[site{use.from, use.name}] = true
	}
	for _, use := range before.libraryUses() {
		if p := before[use.from.project]; use.to.project == home && !kept[site{use.from, use.name}] {
			requests = append(requests, Request{
				Caller: p.Graph.QualifiedName(use.from.node), File: path.Join(p.Folder, p.Graph.File(use.from.node)),
				Line: use.call.Line, Method: "import", Path: use.name,
			})
		}
	}
	return requests
}
