package index

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
)

// BenchmarkFirstIndex is for profiling the parent process on the tree named by -tree. engine/bench/speed gives the figures.
func BenchmarkFirstIndex(b *testing.B) {
	if *realTree == "" {
		b.Skip("name a repository with -tree")
	}
	for b.Loop() {
		ix := &Indexer{Root: *realTree, Dir: b.TempDir(), Tree: discover.Open(*realTree), Catalog: catalog(), Parsers: new(Parsers)}
		if _, err := ix.Update(b.Context(), Everything); err != nil {
			b.Fatal(err)
		}
	}
}
