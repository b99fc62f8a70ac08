package extract

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"

// NarrowedPaths holds what tests have proven about member paths, such as self.node, by their spelling.
// Builder.Narrow does the same for plain names.
type NarrowedPaths struct{ entries []narrowedPath }

type narrowedPath struct {
	path  string
	value facts.ExprID
}

// Narrow gives a path a value. The value 0 forgets it.
func (n *NarrowedPaths) Narrow(path string, value facts.ExprID) {
	n.entries = append(n.entries, narrowedPath{path, value})
}

// Find returns a path's latest value, or 0. Only the latest few paths are looked at.
func (n *NarrowedPaths) Find(path string) facts.ExprID {
	const mostScanned = 16
	for i := len(n.entries) - 1; i >= max(0, len(n.entries)-mostScanned); i-- {
		if n.entries[i].path == path {
			return n.entries[i].value
		}
	}
	return 0
}

// Mark is the state that Restore goes back to.
func (n *NarrowedPaths) Mark() int { return len(n.entries) }

// Restore forgets what was proven since a Mark.
func (n *NarrowedPaths) Restore(mark int) { n.entries = n.entries[:mark] }
