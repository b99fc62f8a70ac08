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

// fitTable has what Fit needs of each document and file, in the form that its innermost loop reads fastest.
type fitTable struct {
	// documents are those of the base, and then those of the overlay.
	documents []fitDocument
	files     []snapshot.NodeID
	// lengths are those of the files.
	lengths    []float64
	meanLength float64
}

type fitDocument struct {
	id snapshot.NodeID
	// file is a position in files; for a node that has no file, the one after the last.
	file int32
	// damping is what BM25 adds to a count before it divides by it. It is 0 for an outdated document.
	damping, nameTerms float32
}

type fitTableKey struct{}

func (x *Index) fitTable() *fitTable {
	return snapshot.Memo(x.g, fitTableKey{}, func() *fitTable {
		t, byPath := &fitTable{documents: make([]fitDocument, 0, x.base.size()+x.changed.size())}, map[string]int32{}
		for id := range x.g.WithLabel(graph.File) {
			byPath[x.g.File(id)] = int32(len(t.files))
			t.files = append(t.files, id)
		}
		t.lengths = make([]float64, len(t.files))
		x.segments(func(seg *segment, outdated func(int) bool) {
			for i := range seg.size() {
				t.documents = append(t.documents, fitDocument{})
				if outdated(i) {
					continue
				}
				d := seg.document(i)
				file, inFile := byPath[x.g.File(d.id)]
				if inFile {
					t.lengths[file] += d.length
					t.meanLength += d.length
				} else {
					file = int32(len(t.files))
				}
				damping := symbolSaturation * (1 - symbolLength + symbolLength*d.length/x.meanLength)
				t.documents[len(t.documents)-1] = fitDocument{d.id, file, float32(damping), float32(max(1, d.nameTerms))}
			}
		})
		t.meanLength /= float64(len(t.files))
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
	fit, t := new(Fit), x.fitTable()
	var nameMass, nameShare Scores
	sums, inFile := make([]float32, len(t.documents)), make([]int32, len(t.files)+1)
	for _, term := range slices.Sorted(maps.Keys(bag)) {
		weight, termRarity := bag[term], x.Rarity(term)
		fit.RareInSymbol = max(fit.RareInSymbol, weight*rarity(1, x.size))
		fit.RareInFile = max(fit.RareInFile, weight*rarity(1, len(t.files)))
		if termRarity == 0 {
			continue
		}
		most, first := float32(weight*termRarity*(symbolSaturation+1)), 0
		for _, seg := range []*segment{x.base, x.changed} {
			_, p := seg.find(term)
			for p.next() {
				d := &t.documents[first+p.document]
				if d.damping == 0 {
					continue
				}
				sums[first+p.document] += most * float32(p.count) / (float32(p.count) + d.damping)
				inFile[d.file] += int32(p.count)
				if p.inName {
					nameMass.Add(d.id, weight*termRarity)
					nameShare.Add(d.id, float64(1/d.nameTerms))
				}
			}
			first += seg.size()
		}
		t.scoreFiles(&fit.Files, inFile[:len(t.files)], weight)
		clear(inFile)
	}
	for i, sum := range sums {
		fit.Symbols.Add(t.documents[i].id, float64(sum))
	}
	for _, id := range nameMass.Nodes {
		fit.Names.Add(id, nameMass.Of(id)*min(1, nameShare.Of(id)))
	}
	return fit
}

// scoreFiles takes one term's count in each file.
func (t *fitTable) scoreFiles(scores *Scores, counts []int32, weight float64) {
	holders := 0
	for _, count := range counts {
		holders += int(min(1, count))
	}
	weight *= rarity(holders, len(t.files))
	for at, count := range counts {
		if count > 0 {
			scores.Add(t.files[at], weight*saturate(float64(count), t.lengths[at]/t.meanLength, fileSaturation, fileLength))
		}
	}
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
