package selection

import "slices"

// vertex is something that a test may come to: a node of the graph, under its own number, or a name, a file or an event.
type vertex int32

const none vertex = -1

// Way is how a test comes to a change. Later ones are less sure.
type Way uint8

// The ways.
const (
	// Proven follows edges of the graph alone.
	Proven Way = iota
	// ByRequest passes through a route.
	ByRequest
	// ByFile passes through a string that names a template or a data file.
	ByFile
	// ByName passes through a name that may mean the symbol, or a method that a library may call.
	ByName
	// ByImport passes through code that runs or is registered when its module is loaded.
	ByImport
	// BySetup passes through what a runner or a framework loads for every test.
	BySetup
	// Unbounded is for tests that are listed because nothing rules them out.
	Unbounded
)

func (w Way) String() string {
	return [...]string{"", "request", "file", "name", "import", "setup", "unbounded"}[w]
}

// cost ranks paths: an unsure step weighs as much as several proven ones.
func (w Way) cost() int32 { return [...]int32{1, 1, 2, 4, 12, 16, 16}[w] }

// arc says that a test which comes to from, and to the guard if there is one, also comes to the vertex to.
type arc struct {
	from, guard, to vertex
	way             Way
}

// network holds the arcs of a whole repository.
type network struct {
	size int32
	// After seal, the arcs into a vertex start at its entry in starts.
	arcs   []arc
	starts []int32
}

func (n *network) newVertex() vertex {
	n.size++
	return vertex(n.size - 1)
}

func (n *network) link(from, to vertex, way Way) { n.linkIf(from, none, to, way) }

func (n *network) linkIf(from, guard, to vertex, way Way) {
	if from != to && from != none && to != none {
		n.arcs = append(n.arcs, arc{from, guard, to, way})
	}
}

// seal sorts the arcs by their ends.
func (n *network) seal() {
	n.starts = make([]int32, n.size+1)
	for _, a := range n.arcs {
		n.starts[a.to+1]++
	}
	for v := range n.size {
		n.starts[v+1] += n.starts[v]
	}
	next, sorted := slices.Clone(n.starts), make([]arc, len(n.arcs))
	for _, a := range n.arcs {
		sorted[next[a.to]] = a
		next[a.to]++
	}
	n.arcs = sorted
}

func (n *network) into(v vertex) []arc { return n.arcs[n.starts[v]:n.starts[v+1]] }

// target is a vertex that the change touches, with what it took to find that out.
type target struct {
	vertex
	hop int32
	way Way
}

// trail is the cheapest path from a vertex to a target. The zero trail is none.
type trail struct {
	// cost is at least 1.
	cost, hop int32
	// way is the least sure one on the path, and cause the vertex that it leads to.
	way   Way
	cause vertex
}

// trails ignores guards, so it serves to rank tests and not to choose them. Only vertices below symbols count as hops.
func (n *network) trails(targets []target, symbols vertex) []trail {
	trails := make([]trail, n.size)
	var byCost [][]vertex
	offer := func(v vertex, t trail) {
		old := trails[v]
		if old.cost != 0 && (old.cost < t.cost || (old.cost == t.cost && old.way <= t.way)) {
			return
		}
		for len(byCost) <= int(t.cost) {
			byCost = append(byCost, nil)
		}
		trails[v], byCost[t.cost] = t, append(byCost[t.cost], v)
	}
	for _, t := range targets {
		offer(t.vertex, trail{t.way.cost() + t.hop, t.hop, t.way, t.vertex})
	}
	for cost := 0; cost < len(byCost); cost++ {
		for _, v := range byCost[cost] {
			if int(trails[v].cost) != cost {
				continue
			}
			for _, a := range n.into(v) {
				t := trails[v]
				t.cost += a.way.cost()
				if a.from < symbols {
					t.hop++
				}
				if a.way > t.way {
					t.way, t.cause = a.way, v
				}
				offer(a.from, t)
			}
		}
	}
	return trails
}

// upstream lists the targets and all that leads to them, each after its inputs as far as cycles allow.
func (n *network) upstream(targets []target) (order []vertex) {
	type frame struct {
		vertex
		// next counts both ends of each arc.
		next int
	}
	seen := make([]bool, n.size)
	var stack []frame
	visit := func(v vertex) {
		if v != none && !seen[v] {
			seen[v], stack = true, append(stack, frame{vertex: v})
		}
	}
	for _, t := range targets {
		for visit(t.vertex); len(stack) > 0; {
			top := &stack[len(stack)-1]
			arcs, at := n.into(top.vertex), top.next
			top.next++
			switch {
			case at == 2*len(arcs):
				order, stack = append(order, top.vertex), stack[:len(stack)-1]
			case at%2 == 0:
				visit(arcs[at/2].from)
			default:
				visit(arcs[at/2].guard)
			}
		}
	}
	return order
}
