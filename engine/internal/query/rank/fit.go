package rank

import (
	"maps"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Bag holds terms, each with how much it counts. It is the query of a long text.
type Bag map[string]float64

// Fit is how well each part of a project fits a Bag.
type Fit struct {
	// Symbols has the BM25 score of each node, and Files that of each file as a whole, under its File node.
	Symbols, Files Scores
	// Names scores the nodes' names alone. A name gains from rare terms, and from having no others.
	Names Scores
	// RareInSymbol and RareInFile are what the bag's weightiest term would score once, if nothing else held it.
	RareInSymbol, RareInFile float64
}

const (
	symbolSaturation, symbolLength = 3, 0.6
	fileSaturation, fileLength     = 4, 0.6
)

// fileTable groups the indexed nodes by file.
type fileTable struct {
	// position has, by NodeID, the place of a node's file in nodes and lengths; -1 when it has no file.
	position []int32
	nodes    []snapshot.NodeID
	lengths  []float64
	// meanLength is that of a file.
	meanLength float64
}

type fileTableKey struct{}

func (x *Index) files() *fileTable {
	return snapshot.Memo(x.g, fileTableKey{}, func() *fileTable {
		t := &fileTable{position: slices.Repeat([]int32{-1}, x.g.Limit())}
		byPath := map[string]int32{}
		for id := range x.g.WithLabel(graph.File) {
			byPath[x.g.File(id)] = int32(len(t.nodes))
			t.nodes = append(t.nodes, id)
		}
		t.lengths = make([]float64, len(t.nodes))
		x.segments(func(seg *segment, outdated func(int) bool) {
			for i := range seg.size() {
				d := seg.document(i)
				if outdated(i) {
					continue
				}
				if at, inFile := byPath[x.g.File(d.id)]; inFile {
					t.position[d.id] = at
					t.lengths[at] += d.length
					t.meanLength += d.length
				}
			}
		})
		t.meanLength /= float64(len(t.nodes))
		return t
	})
}

// Rarity is high for a term that few nodes hold, and 0 for one that none does.
func (x *Index) Rarity(term string) float64 {
	if holders := x.holders(term); holders > 0 {
		return rarity(holders, x.size)
	}
	return 0
}

// saturate is BM25's weight of a count, in a text that is relativeLength times as long as the mean.
func saturate(count, relativeLength, saturation, lengthEffect float64) float64 {
	return count * (saturation + 1) / (count + saturation*(1-lengthEffect+lengthEffect*relativeLength))
}

// Fit scores every node and file that holds any of the terms.
func (x *Index) Fit(bag Bag) *Fit {
	fit, files := new(Fit), x.files()
	var nameMass, nameShare Scores
	inFile := make([]float64, len(files.nodes))
	var holders []int32
	for _, term := range slices.Sorted(maps.Keys(bag)) {
		termRarity, weight := x.Rarity(term), bag[term]
		fit.RareInSymbol = max(fit.RareInSymbol, weight*rarity(1, x.size))
		fit.RareInFile = max(fit.RareInFile, weight*rarity(1, len(files.nodes)))
		x.segments(func(seg *segment, outdated func(int) bool) {
			for _, p := seg.find(term); p.next(); {
				d := seg.document(p.document)
				if outdated(p.document) {
					continue
				}
				fit.Symbols.Add(d.id, weight*termRarity*saturate(float64(p.count), d.length/x.meanLength, symbolSaturation, symbolLength))
				if p.inName {
					nameMass.Add(d.id, weight*termRarity)
					nameShare.Add(d.id, 1/max(1, d.nameTerms))
				}
				if at := files.position[d.id]; at >= 0 {
					if inFile[at] == 0 {
						holders = append(holders, at)
					}
					inFile[at] += float64(p.count)
				}
			}
		})
		weight *= rarity(len(holders), len(files.nodes))
		for _, at := range holders {
			fit.Files.Add(files.nodes[at], weight*saturate(inFile[at], files.lengths[at]/files.meanLength, fileSaturation, fileLength))
			inFile[at] = 0
		}
		holders = holders[:0]
	}
	for _, id := range nameMass.Nodes {
		fit.Names.Add(id, nameMass.Of(id)*min(1, nameShare.Of(id)))
	}
	return fit
}

// Coverage is the share of a text's words, weighed by their rarity, that any of the nodes holds, itself or as a synonym.
// A word that the project lacks weighs as the rarest.
func (x *Index) Coverage(text string, ids []snapshot.NodeID) float64 {
	var held, all float64
	for _, term := range Terms(text) {
		weight := rarity(max(1, x.holders(term)), x.size)
		all += weight
		if x.anyHolds(ids, term) || slices.ContainsFunc(related()[term], func(synonym string) bool { return x.anyHolds(ids, synonym) }) {
			held += weight
		}
	}
	if all == 0 {
		return 0
	}
	return held / all
}

func (x *Index) anyHolds(ids []snapshot.NodeID, term string) (holds bool) {
	x.segments(func(seg *segment, outdated func(int) bool) {
		for _, p := seg.find(term); !holds && p.next(); {
			id := seg.document(p.document).id
			holds = slices.Contains(ids, id) && !outdated(p.document)
		}
	})
	return holds
}
