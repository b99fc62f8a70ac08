package snapshot

import (
	"iter"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Sites says what each name that a front end read in a file means, in source order.
func (g *Graph) Sites(path string) []graph.Site {
	unit, ok := g.unit(path)
	switch {
	case !ok:
		return nil
	case unit.overlaid != nil:
		return unit.overlaid.Sites.Decode()
	}
	return graph.Sites(g.base.text(unit.record.sites)).Decode()
}

// FileWords is what tells whether a file is worth searching.
type FileWords struct {
	State graph.FileState
	Words graph.Words
}

// Words yields the words of every discovered file, sorted by path. They are empty for a file that must be read to know them.
func (g *Graph) Words() iter.Seq2[string, FileWords] {
	return func(yield func(string, FileWords) bool) {
		for path, unit := range g.fileUnits("") {
			if !yield(path, FileWords{unit.state(), unit.words()}) {
				return
			}
		}
	}
}

func (v unitView) words() graph.Words {
	if v.overlaid != nil {
		return v.overlaid.Words
	}
	return graph.Words(v.base.text(v.record.words))
}
