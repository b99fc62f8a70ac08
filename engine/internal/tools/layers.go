package tools

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

// layer adds nodes and edges that indexing does not store, and is computed only when a question needs them.
type layer struct {
	edges  snapshot.EdgeTypes
	labels []graph.Label
	// amends are types that indexing stores, and that the layer adds to.
	amends snapshot.EdgeTypes
	// unit returns nil when it has nothing to add. Its path is a graph.PassPath. While nothing has changed
	// it returns the same pointer (see snapshot.Latest), so that the combined graph is reused.
	unit func(c *call, view *workspace.View) (*graph.Unit, error)
}

var layers []layer

func registerLayer(l layer) { layers = append(layers, l) }

// layered returns the view's graph with the layers that supply any of the edge types or labels.
// The view's NodeIDs mean the same in it.
func (c *call) layered(view *workspace.View, edges snapshot.EdgeTypes, labels ...graph.Label) (*snapshot.Graph, error) {
	var units []*graph.Unit
	for _, l := range layers {
		if (l.edges|l.amends)&edges == 0 && !slices.ContainsFunc(l.labels, func(label graph.Label) bool { return slices.Contains(labels, label) }) {
			continue
		}
		unit, err := l.unit(c, view)
		if err != nil {
			return nil, err
		}
		if unit != nil {
			units = append(units, unit)
		}
	}
	return view.Graph.Layered(units...), nil
}
