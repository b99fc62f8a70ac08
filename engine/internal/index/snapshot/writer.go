package snapshot

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/wire"
)

var errTooLarge = errors.New("the graph's names and properties exceed 4 GiB; exclude generated or vendored folders in .cbmignore")

// Size is how many nodes and edges a list of units holds at most. Knowing it spares the writer regrowing its tables.
type Size struct{ Nodes, Edges int }

// writer streams text to the file as units arrive, and keeps only fixed-size records in memory.
type writer struct {
	out     *bufio.Writer
	written uint64
	trailer trailer

	units    []unitRecord
	nodes    []nodeRecord
	edges    []edgeRecord
	unproven []unprovenRecord
	// Until every node is known, an edge's from and to are positions in ends.
	ends      []graph.ID
	names     []uint32
	fullNames []graph.ID
	providers []uint64

	// Reused from unit to unit.
	shared  map[string]text
	endOf   map[graph.ID]NodeID
	scratch wire.Writer
}

// WriteBase writes the units, which must come sorted by path, as a base file.
func WriteBase(out io.Writer, size Size, units iter.Seq2[*graph.Unit, error]) error {
	w := &writer{
		out:       bufio.NewWriterSize(out, 256<<10),
		nodes:     make([]nodeRecord, 0, size.Nodes),
		names:     make([]uint32, 0, size.Nodes),
		fullNames: make([]graph.ID, 0, size.Nodes),
		edges:     make([]edgeRecord, 0, size.Edges),
	}
	w.raw([]byte{0}) // the empty string
	for unit, err := range units {
		if err != nil {
			return err
		}
		if w.add(unit); w.written > math.MaxUint32 {
			return errTooLarge
		}
	}
	w.trailer.sections[sectionHeap].size = w.written
	slices.Sort(w.providers)
	w.section(sectionProviders, bytesOf(w.providers))
	w.providers = nil
	w.section(sectionUnits, bytesOf(w.units))
	w.writeEdges(w.writeNodes())
	copy(w.trailer.magic[:], magic)
	w.raw(bytesOf(unsafe.Slice(&w.trailer, 1)))
	return w.out.Flush()
}

// New builds a graph in memory from units in any order.
func New(project string, units ...*graph.Unit) (*Graph, error) {
	sorted := slices.SortedFunc(slices.Values(units), func(a, b *graph.Unit) int { return strings.Compare(a.Path, b.Path) })
	var file bytes.Buffer
	err := WriteBase(&file, Size{}, func(yield func(*graph.Unit, error) bool) {
		for _, unit := range sorted {
			if !yield(unit, nil) {
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return FromBytes(project, file.Bytes())
}

// raw leaves errors to the final Flush, as bufio keeps the first.
func (w *writer) raw(data []byte) {
	_, _ = w.out.Write(data)
	w.written += uint64(len(data))
}

func (w *writer) align(to uint64) {
	var zeros [8]byte
	w.raw(zeros[:(to-w.written%to)%to])
}

func (w *writer) section(section int, data []byte) {
	w.align(8)
	w.trailer.sections[section].offset, w.trailer.sections[section].size = w.written, uint64(len(data))
	w.raw(data)
}

func (w *writer) text(s string) text {
	if s == "" {
		return 0
	}
	at := text(w.written)
	w.raw(append(binary.AppendUvarint(w.out.AvailableBuffer(), uint64(len(s))), s...))
	return at
}

func (w *writer) sharedText(s string) text {
	at, ok := w.shared[s]
	if !ok {
		at = w.text(s)
		w.shared[s] = at
	}
	return at
}

func (w *writer) record(write func(*wire.Writer)) text {
	w.scratch.Bytes = w.scratch.Bytes[:0]
	write(&w.scratch)
	return w.text(string(w.scratch.Bytes))
}

func (w *writer) keys(keys []uint32) (at, count uint32) {
	w.align(4)
	at = uint32(w.written)
	w.raw(bytesOf(keys))
	return at, uint32(len(keys))
}

func (w *writer) end(id graph.ID) NodeID {
	position, ok := w.endOf[id]
	if !ok {
		position = NodeID(len(w.ends))
		w.endOf[id] = position
		w.ends = append(w.ends, id)
	}
	return position
}

func (w *writer) add(u *graph.Unit) {
	w.shared, w.endOf = map[string]text{}, make(map[graph.ID]NodeID, len(u.Nodes))
	unit := uint32(len(w.units))
	record := unitRecord{
		path: w.text(u.Path), state: w.record(u.State.Write),
		firstNode: uint32(len(w.nodes)), nodeCount: uint32(len(u.Nodes)),
	}
	if len(u.Signals) > 0 {
		record.signals = w.record(func(out *wire.Writer) { graph.WriteSignals(out, u.Signals) })
	}
	record.sites, record.words = w.text(string(u.Sites)), w.text(string(u.Words))
	record.reads, record.readCount = w.keys(u.Reads)
	record.provides, record.provideCount = w.keys(u.Provides)
	w.units = append(w.units, record)

	for i := range u.Nodes {
		n := &u.Nodes[i]
		file := record.path
		if graph.IsPassPath(u.Path) {
			file = w.sharedText(n.File)
		}
		w.nodes = append(w.nodes, nodeRecord{
			id: n.ID, label: n.Label, flags: n.Flags, unit: unit, file: file,
			name: w.text(n.Name), qualifier: w.sharedText(n.Qualifier), leaf: w.text(n.Leaf), props: w.text(string(n.Props)),
			startLine: uint32(n.StartLine), endLine: uint32(n.EndLine),
		})
		w.names = append(w.names, nameHash(n.Name))
		w.fullNames = append(w.fullNames, fullName(n.Name, n.Qualifier, n.Leaf))
	}
	for i := range u.Edges {
		e := &u.Edges[i]
		w.edges = append(w.edges, edgeRecord{
			from: w.end(e.From), to: w.end(e.To), unit: unit, line: uint32(e.Line),
			props: w.text(string(e.Props)), kind: e.Type, evidence: e.Evidence,
		})
	}
	for _, call := range u.Unproven {
		w.unproven = append(w.unproven, unprovenRecord{
			nameHash: nameHash(call.Name), name: w.sharedText(call.Name), from: w.end(call.From), unit: unit, line: uint32(call.Line),
		})
	}
	for _, key := range u.Provides {
		w.providers = append(w.providers, uint64(key)<<32|uint64(unit))
	}
}

// fullName is equal for twins.
func fullName(name, qualifier, leaf string) graph.ID {
	return graph.ID(0).Child(name).Child(qualifier).Child(leaf)
}

// writeNodes returns the node that each entry of w.ends names, counted from 1.
func (w *writer) writeNodes() []uint32 {
	w.numberTwins()
	ids := make([]uint32, len(w.nodes)*3/2+1)
	names := make([]uint32, len(w.nodes)+1)
	for i := len(w.nodes) - 1; i >= 0; i-- {
		node := &w.nodes[i]
		ids[idSlot(ids, w.nodes, node.id)] = uint32(i + 1)
		bucket := &names[w.names[i]%uint32(len(names))]
		node.sameBucket, *bucket = *bucket, uint32(i+1)
	}
	starts, byLabel := groupBy(len(w.nodes), int(graph.LabelCount), func(i int) int { return int(w.nodes[i].label) })
	copy(w.trailer.labelStarts[:], starts)
	w.section(sectionNodes, bytesOf(w.nodes))
	w.section(sectionIDTable, bytesOf(ids))
	w.section(sectionNameTable, bytesOf(names))
	w.section(sectionLabelNodes, bytesOf(byLabel))

	found := make([]uint32, len(w.ends))
	for i, id := range w.ends {
		found[i] = ids[idSlot(ids, w.nodes, id)]
	}
	w.nodes, w.names, w.ends = nil, nil, nil
	return found
}

func (w *writer) numberTwins() {
	latest := make([]uint32, len(w.nodes)*3/2+1)
	for i, name := range w.fullNames {
		slot := int(uint64(name>>32) * uint64(len(latest)) >> 32)
		for latest[slot] != 0 && w.fullNames[latest[slot]-1] != name {
			slot = (slot + 1) % len(latest)
		}
		if latest[slot] != 0 {
			earlier := &w.nodes[latest[slot]-1]
			earlier.twin = max(earlier.twin, 1)
			w.nodes[i].twin = earlier.twin + 1
		}
		latest[slot] = uint32(i + 1)
	}
	w.fullNames = nil
}

func (w *writer) writeEdges(found []uint32) {
	nodeCount := int(w.trailer.labelStarts[graph.LabelCount])
	edges := w.edges[:0]
	for _, e := range w.edges {
		if from, to := found[e.from], found[e.to]; from != 0 && to != 0 {
			e.from, e.to = NodeID(from-1), NodeID(to-1)
			edges = append(edges, e)
			w.trailer.edgeCounts[e.kind]++
		}
	}
	outStart, order := groupBy(len(edges), nodeCount, func(i int) int { return int(edges[i].from) })
	w.section(sectionEdges, nil)
	for _, i := range order {
		w.raw(bytesOf(edges[i : i+1]))
	}
	w.trailer.sections[sectionEdges].size = uint64(len(bytesOf(edges)))
	inStart, inEdges := groupBy(len(edges), nodeCount, func(i int) int { return int(edges[order[i]].to) })
	w.section(sectionOutStart, bytesOf(outStart))
	w.section(sectionInStart, bytesOf(inStart))
	w.section(sectionInEdges, bytesOf(inEdges))

	calls := w.unproven[:0]
	for _, call := range w.unproven {
		if from := found[call.from]; from != 0 {
			call.from = NodeID(from - 1)
			calls = append(calls, call)
		}
	}
	slices.SortFunc(calls, func(a, b unprovenRecord) int { return cmp.Compare(a.nameHash, b.nameHash) })
	w.section(sectionUnproven, bytesOf(calls))
}

// groupBy is a counting sort: group g holds items[starts[g]:starts[g+1]], in their first order.
func groupBy(count, groups int, groupOf func(int) int) (starts, items []uint32) {
	starts = make([]uint32, groups+2)
	for i := range count {
		starts[groupOf(i)+2]++
	}
	for g := 2; g < len(starts); g++ {
		starts[g] += starts[g-1]
	}
	items = make([]uint32, count)
	for i := range count {
		next := &starts[groupOf(i)+1]
		items[*next] = uint32(i)
		*next++
	}
	return starts[:groups+1], items
}
