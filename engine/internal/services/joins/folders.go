package joins

import (
	"path"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// folders makes the project's node and the tree of folders. Each file links itself to its folder.
var folders = Pass{Name: "folders", NeedsFiles: true, Run: func(in Input, unit *graph.Unit) {
	unit.Nodes = []graph.Node{{ID: graph.FolderID("."), Label: graph.Project}}
	seen := map[string]bool{".": true}
	for file := range in.Files {
		for folder := path.Dir(file); !seen[folder]; folder = path.Dir(folder) {
			seen[folder] = true
			parent := path.Dir(folder)
			unit.Nodes = append(unit.Nodes, graph.Node{
				ID: graph.FolderID(folder), Label: graph.Folder, Name: path.Base(folder), Qualifier: graph.Dotted(parent), File: folder,
			})
			unit.Edges = append(unit.Edges, graph.Edge{From: graph.FolderID(parent), To: graph.FolderID(folder), Type: graph.ContainsFolder})
		}
	}
}}
