package tools

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/cypher"
)

// cypherValues turns a query's values into an answer's. Nodes, relationships and paths are objects in JSON, and one line in text.
type cypherValues struct {
	g    *snapshot.Graph
	json bool
}

func eachOf[T any](items []T, convert func(T) any) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func eachEntry(entries map[string]any, convert func(any) any) map[string]any {
	converted := make(map[string]any, len(entries))
	for key, entry := range entries {
		converted[key] = convert(entry)
	}
	return converted
}

// cell spells out null in text, where it would otherwise look like an empty string.
func (v cypherValues) cell(value cypher.Value) any {
	if value == nil && !v.json {
		return "null"
	}
	return v.plain(value)
}

func (v cypherValues) plain(value cypher.Value) any {
	switch value := value.(type) {
	case cypher.Node:
		return v.node(value)
	case cypher.Relationship:
		return v.relationship(value)
	case cypher.Path:
		return v.path(value)
	case []any:
		return eachOf(value, v.plain)
	case map[string]any:
		return eachEntry(value, v.plain)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return fmt.Sprint(value) // JSON has no such numbers
		}
	case fmt.Stringer:
		return value.String()
	}
	return value
}

func withProperties(o *object, properties iter.Seq2[string, any]) *object {
	for key, value := range properties {
		o.set(key, value)
	}
	return o
}

func (v cypherValues) node(n cypher.Node) any {
	id := snapshot.NodeID(n)
	switch {
	case v.json:
		return withProperties(newObject(), v.g.Properties(id))
	case v.g.File(id) == "":
		return v.g.QualifiedName(id)
	case v.g.Label(id) == graph.File || v.g.Label(id) == graph.Folder:
		return v.g.File(id)
	}
	return v.g.QualifiedName(id) + "@" + place(v.g, id)
}

func (v cypherValues) relationship(r cypher.Relationship) any {
	if !v.json {
		return v.path(cypher.Path{Start: r.From, Relationships: []cypher.Relationship{r}})
	}
	e := v.g.Edge(snapshot.EdgeID(r.ID))
	ends := newObject().set("type", e.Type.String()).set("from", v.g.QualifiedName(e.From)).set("to", v.g.QualifiedName(e.To))
	return withProperties(ends, v.g.EdgeProperties(e))
}

func (v cypherValues) path(p cypher.Path) any {
	nodes := p.Nodes()
	if v.json {
		return newObject().set("nodes", eachOf(nodes, v.node)).set("relationships", eachOf(p.Relationships, v.relationship))
	}
	var text strings.Builder
	text.WriteString(mention(v.g, snapshot.NodeID(p.Start)))
	for i, r := range p.Relationships {
		arrow := " -%s-> %s"
		if r.From != nodes[i] {
			arrow = " <-%s- %s"
		}
		fmt.Fprintf(&text, arrow, v.g.Edge(snapshot.EdgeID(r.ID)).Type, mention(v.g, snapshot.NodeID(nodes[i+1])))
	}
	return text.String()
}
