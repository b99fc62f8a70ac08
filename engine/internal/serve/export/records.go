package export

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
)

// node and edge are the rows of the JSON, GraphML and SQLite forms.
type node struct {
	ID            int            `json:"id"`
	Label         string         `json:"label"`
	Name          string         `json:"name"`
	QualifiedName string         `json:"qualified_name"`
	FilePath      string         `json:"file_path"`
	StartLine     int            `json:"start_line"`
	EndLine       int            `json:"end_line"`
	Properties    map[string]any `json:"properties"`
}

type edge struct {
	Source     int            `json:"source"`
	Target     int            `json:"target"`
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties"`
}

// records numbers the nodes from 1 in the order of their files, so that equal graphs give equal exports.
type records struct {
	*job
	g       *snapshot.Graph
	order   []snapshot.NodeID
	numbers []int
}

func (j *job) records() records {
	g := j.view.Graph
	r := records{j, g, slices.SortedFunc(g.Nodes(), g.Compare), make([]int, g.Limit())}
	for i, id := range r.order {
		r.numbers[id] = i + 1
	}
	return r
}

// nodes and edges end early when the job is cancelled.
func (r records) nodes() iter.Seq[node] {
	return func(yield func(node) bool) {
		for _, id := range r.order {
			g, properties := r.g, maps.Collect(r.g.Properties(id))
			for _, column := range []string{"label", "name", "qualified_name", "file_path", "start_line", "end_line"} {
				delete(properties, column)
			}
			row := node{r.numbers[id], g.Label(id).String(), g.Name(id), g.QualifiedName(id), g.File(id), g.StartLine(id), g.EndLine(id), properties}
			if r.ctx.Err() != nil || !yield(row) {
				return
			}
		}
	}
}

func (r records) edges() iter.Seq[edge] {
	byTarget := func(a, b snapshot.Edge) int {
		return cmp.Or(r.numbers[a.To]-r.numbers[b.To], cmp.Compare(a.Type, b.Type))
	}
	return func(yield func(edge) bool) {
		for _, id := range r.order {
			for _, e := range slices.SortedFunc(r.g.Out(id, snapshot.AnyEdge), byTarget) {
				if r.ctx.Err() != nil || !yield(edge{r.numbers[id], r.numbers[e.To], e.Type.String(), maps.Collect(r.g.EdgeProperties(e))}) {
					return
				}
			}
		}
	}
}
