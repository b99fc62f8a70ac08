package tools

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/top"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

type projectMapArgs struct {
	Limit   int    `arg:"limit" default:"60" min:"1" max:"100000" help:"The most files, folders and tables to list."`
	Project string `arg:"project"`
}

func init() {
	register(Tool{
		Name: "project_map", Profiles: []Profile{Context},
		Description: "An overview: files, symbol counts by kind, the main domain entities, and the database schema.",
		Details:     "Entities are the types that the most other files use. The schema comes from SQL and Prisma files.",
	}, projectMap)
}

const (
	maxEntities    = 15
	maxFolderDepth = 4
)

func projectMap(c *call, args projectMapArgs) (*object, error) {
	view, err := c.view(args.Project)
	if err != nil {
		return nil, err
	}
	c.admitUnindexed(view)
	g, kinds := view.Graph, newObject()
	for label := range graph.LabelCount {
		if !label.IsContainer() && label != graph.Branch {
			kinds.setIf(label.String(), g.LabelCount(label))
		}
	}
	answer := newObject().set("project", view.Project.Name).set("root_path", view.Project.Root)
	addFileMap(c, answer, g, args.Limit)
	return answer.set("symbol_counts", kinds).set("entities", entities(g)).set("database_schema", databaseSchema(c, g, args.Limit)), nil
}

func addFileMap(c *call, answer *object, g *snapshot.Graph, limit int) {
	var files []string
	inLanguage := map[string]int{}
	for file, state := range g.Files("") {
		if state.Skipped == "" {
			files = append(files, file)
			inLanguage[state.Language]++
		}
	}
	languages := newObject()
	for _, name := range byCount(inLanguage) {
		languages.set(name, inLanguage[name])
	}
	answer.set("file_count", len(files)).set("languages", languages)
	if len(files) <= limit {
		answer.set("files", files)
		return
	}
	// The deepest level says the most, as long as the folders that fit still hold most of the files.
	counts := folderCounts(files, 1)
	for depth := 2; depth <= maxFolderDepth; depth++ {
		deeper, held := folderCounts(files, depth), 0
		for _, folder := range page(byCount(deeper), 0, limit) {
			held += deeper[folder]
		}
		if held < len(files)*3/4 {
			break
		}
		counts = deeper
	}
	folders := newRecords("path", "files")
	for _, folder := range page(byCount(counts), 0, limit) {
		folders.add(folder, counts[folder])
	}
	answer.set("folders", folders)
	c.notice("files are counted by folder, the largest %d of %d; limit=%d lists each file", len(folders.rows), len(counts), len(files))
}

func folderCounts(files []string, depth int) map[string]int {
	counts := map[string]int{}
	for _, file := range files {
		parts := strings.Split(file, "/")
		counts[cmp.Or(strings.Join(parts[:min(depth, len(parts)-1)], "/"), ".")+"/"]++
	}
	return counts
}

var typeUses = query.Dependencies&^snapshot.Types(graph.Usage) | snapshot.Types(graph.UsesType, graph.Imports, graph.Reads)

func entities(g *snapshot.Graph) *table {
	type entity struct {
		id    snapshot.NodeID
		users int
	}
	best := top.New(maxEntities, func(a, b entity) int { return cmp.Or(cmp.Compare(b.users, a.users), g.Compare(a.id, b.id)) })
	users := map[string]bool{}
	for _, label := range []graph.Label{graph.Class, graph.Struct, graph.Interface, graph.Enum, graph.Type, graph.Model} {
		for id := range g.WithLabel(label) {
			if g.Flags(id).Has(query.Secondary) {
				continue
			}
			clear(users)
			for e := range g.In(id, typeUses) {
				if file := g.File(e.From); file != g.File(id) && !g.Flags(e.From).Has(graph.Test) {
					users[file] = true
				}
			}
			best.Add(entity{id, len(users)})
		}
	}
	rows := newRecords("name", "label", "file_path", "start_line", "used_by_files")
	for _, e := range best.Sorted() {
		rows.add(g.Name(e.id), g.Label(e.id).String(), g.File(e.id), g.StartLine(e.id), e.users)
	}
	return rows
}

func databaseSchema(c *call, g *snapshot.Graph, limit int) *table {
	ids, total := query.Search(g, &query.Filter{Labels: []graph.Label{graph.Table, graph.View, graph.Model}}, limit)
	rows := newRecords("name", "label", "file_path", "start_line", "columns")
	for _, id := range ids {
		columns := []string{}
		for _, column := range query.Neighbours(g, id, snapshot.Types(graph.Defines), false) {
			columns = append(columns, strings.TrimSpace(g.Name(column)+" "+g.Props(column).Text("return_type")))
		}
		rows.add(g.Name(id), g.Label(id).String(), g.File(id), g.StartLine(id), columns)
	}
	if total > limit {
		c.notice("database_schema has %d of %d tables; raise limit for the rest", limit, total)
	}
	return rows
}
