// Package rank finds symbols by their words and by meaning, with no model: an inverted index of the stemmed
// words in each symbol's name, doc and body, scored by BM25 or by TF-IDF cosine.
package rank

import (
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/wire"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// MaxBodyBytes is the amount of source above which only names, signatures and docs are indexed.
const MaxBodyBytes = 200 << 20

// format changes with the file's layout, and with anything that changes its terms or counts.
const format = "cbmwords2"

const fileName = "words.bin"

// Index ranks the nodes of one graph.
type Index struct {
	g *snapshot.Graph
	// base is shared by every graph over one base file. changed covers this graph's overlay.
	base, changed *segment
	// HasBodies is false for a project with more source than MaxBodyBytes.
	HasBodies bool
}

// Cache says where a base's index is kept between runs. Base is a name that no other base of the project has had.
type Cache struct{ Dir, Base string }

type (
	indexKey   struct{}
	segmentKey struct{}
)

// Of returns a graph's index. The first call for a base loads it, or else reads the sources and saves it.
func Of(g *snapshot.Graph, cache Cache, read query.ReadSource) *Index {
	return snapshot.Memo(g, indexKey{}, func() *Index {
		x := snapshot.Memo(g.Base(), segmentKey{}, func() Index { return baseIndex(g.Base(), cache, read) })
		if !x.HasBodies {
			read = nil
		}
		x.g = g
		x.changed = build(g, slices.Values(slices.Sorted(slices.Values(g.ChangedNodes()))), read, func(term string, holders, size int) float64 {
			inBase, _ := x.base.find(term)
			return rarity(holders+inBase, size+x.base.size())
		})
		return &x
	})
}

func baseIndex(base *snapshot.Graph, cache Cache, read query.ReadSource) Index {
	if x, err := cache.load(); err == nil {
		return x
	}
	x := Index{HasBodies: sourceBytes(base) <= MaxBodyBytes}
	if !x.HasBodies {
		read = nil
	}
	x.base = build(base, base.Nodes(), read, func(_ string, holders, size int) float64 { return rarity(holders, size) })
	if err := cache.save(x); err != nil {
		slog.Warn("the search index was not saved, so the next process will build it again", "error", err)
	}
	return x
}

func sourceBytes(g *snapshot.Graph) (total int64) {
	for _, state := range g.Files("") {
		if state.Skipped == "" {
			total += state.Size
		}
	}
	return total
}

// rarity is the inverse document frequency.
func rarity(holders, size int) float64 {
	return math.Log(1 + (float64(size-holders)+0.5)/(float64(holders)+0.5))
}

func (c Cache) header() string { return format + "\n" + c.Base + "\n" }

var errOtherIndex = errors.New("the saved search index is damaged, or is for another base")

func (c Cache) load() (Index, error) {
	data, err := os.ReadFile(filepath.Join(c.Dir, fileName))
	if err != nil {
		return Index{}, err
	}
	content, ok := strings.CutPrefix(unsafe.String(unsafe.SliceData(data), len(data)), c.header())
	r := wire.NewReader(content)
	const sumBytes = 8
	if sum := r.Fixed64(); !ok || r.Err() != nil || sum != xxhash.Sum64String(content[sumBytes:]) {
		return Index{}, errOtherIndex
	}
	return Index{HasBodies: r.Int() == 1, base: decodeSegment(r)}, r.Err()
}

// save needs no lock and no sync: a reader that meets half a file, or two writers' bytes, sees a wrong sum.
func (c Cache) save(x Index) error {
	var content wire.Writer
	if x.HasBodies {
		content.Int(1)
	} else {
		content.Int(0)
	}
	x.base.encode(&content)
	file := wire.Writer{Bytes: []byte(c.header())}
	file.Fixed64(xxhash.Sum64(content.Bytes))
	return os.WriteFile(filepath.Join(c.Dir, fileName), append(file.Bytes, content.Bytes...), 0o600)
}
