package tools

import (
	"slices"
	"sync"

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
	// it returns the same pointer (see snapshot.Memo), so that the combined graph is reused.
	unit func(c *call, view *workspace.View) (*graph.Unit, error)
}

var layers []layer

func registerLayer(l layer) { layers = append(layers, l) }

// layered returns the view's graph with the layers that supply any of the edge types or labels.
// The view's NodeIDs mean the same in it.
func (c *call) layered(view *workspace.View, edges snapshot.EdgeTypes, labels ...graph.Label) (*snapshot.Graph, error) {
	var units []*graph.Unit
	var chosen layerSet
	for i, l := range layers {
		if (l.edges|l.amends)&edges == 0 && !slices.ContainsFunc(l.labels, func(label graph.Label) bool { return slices.Contains(labels, label) }) {
			continue
		}
		unit, err := l.unit(c, view)
		if err != nil {
			return nil, err
		}
		if unit != nil {
			units, chosen = append(units, unit), chosen|1<<i
		}
	}
	if units == nil {
		return view.Graph, nil
	}
	return snapshot.Memo(view.Graph, chosen, func() *combination { return new(combination) }).of(view.Graph, units), nil
}

// latestUnit keeps a layer's unit for as long as what it was made from, apart from the graph, stays the same.
type latestUnit[T comparable] struct {
	sync.Mutex
	inputs []T
	unit   *graph.Unit
}

func (l *latestUnit[T]) of(inputs []T, build func() (*graph.Unit, error)) (*graph.Unit, error) {
	l.Lock()
	defer l.Unlock()
	if !slices.Equal(l.inputs, inputs) {
		unit, err := build()
		if err != nil {
			return nil, err
		}
		l.inputs, l.unit = inputs, unit
	}
	return l.unit, nil
}

// layerSet has a bit for each position in layers.
type layerSet uint64

// combination remembers the last graph made from one set of layers.
type combination struct {
	sync.Mutex
	units []*graph.Unit
	graph *snapshot.Graph
}

func (m *combination) of(g *snapshot.Graph, units []*graph.Unit) *snapshot.Graph {
	m.Lock()
	defer m.Unlock()
	if !slices.Equal(m.units, units) {
		m.units, m.graph = units, g.With(units...)
	}
	return m.graph
}
