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

// testSet has a bit for each test of a batch. Tests go in batches so that memory does not grow with their number.
type testSet [batchSize / 64]uint64

const batchSize = 512

// arriving tells which of the start vertices come to any target. Guards hold for each start on its own.
func (n *network) arriving(starts []vertex, targets []target) []bool {
	order := n.upstream(targets)
	f := flow{network: n, order: order, position: slices.Repeat([]int32{-1}, int(n.size)), sets: make([]testSet, len(order))}
	for at, v := range order {
		f.position[v] = int32(at)
	}
	var candidates []int
	for i, v := range starts {
		if f.position[v] >= 0 {
			candidates = append(candidates, i)
		}
	}
	arrives := make([]bool, len(starts))
	for batch := range slices.Chunk(candidates, batchSize) {
		clear(f.sets)
		f.changedIn = make([]int32, len(order))
		for bit, i := range batch {
			at := f.position[starts[i]]
			f.sets[at][bit/64] |= 1 << (bit % 64)
			f.changedIn[at] = 1
		}
		for sweep := int32(1); f.sweep(sweep); {
			sweep++
		}
		var reached testSet
		for _, t := range targets {
			reached.add(&f.sets[f.position[t.vertex]], nil)
		}
		for bit, i := range batch {
			arrives[i] = reached[bit/64]&(1<<(bit%64)) != 0
		}
	}
	return arrives
}

// add takes in the tests of another set that are also in the guard, which may be nil.
func (s *testSet) add(other, guard *testSet) {
	for i, word := range other {
		if guard != nil {
			word &= guard[i]
		}
		s[i] |= word
	}
}

// flow spreads a batch of tests over the vertices upstream of the targets.
type flow struct {
	*network
	order    []vertex
	position []int32
	// sets and changedIn are by position. changedIn has the last sweep that changed a set, or 0.
	sets      []testSet
	changedIn []int32
}

func (f *flow) sweep(number int32) (changed bool) {
	isFresh := func(at int32) bool { return f.changedIn[at] >= max(number-1, 1) }
	for at, v := range f.order {
		set := f.sets[at]
		for _, a := range f.into(v) {
			from := f.position[a.from]
			if a.guard == none {
				if isFresh(from) {
					set.add(&f.sets[from], nil)
				}
			} else if guard := f.position[a.guard]; isFresh(from) || isFresh(guard) {
				set.add(&f.sets[from], &f.sets[guard])
			}
		}
		if set != f.sets[at] {
			f.sets[at], f.changedIn[at], changed = set, number, true
		}
	}
	return changed
}
