package golang

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// Facts in a shared artifact are untrusted, so whatever decodes and passes the check must be safe to use.
func FuzzStoredFacts(f *testing.F) {
	seed, err := Language.Facts("a.go", "package a\nimport \"io\"\ntype T[E any] struct{ io.Reader }\nfunc (t T[E]) F(x ...int) { t.F(1) }\n")
	if err != nil || !seed.Consistent() {
		f.Fatalf("our own facts fail the check: %v", err)
	}
	f.Add(seed.Encode())
	f.Fuzz(func(t *testing.T, record []byte) {
		decoded, err := facts.Decode(string(record))
		if err != nil || !decoded.Consistent() {
			return
		}
		decoded.Provides()
		if changed := facts.ChangedKeys(decoded, decoded); len(changed) > 0 {
			t.Errorf("facts differ from themselves in %d keys", len(changed))
		}
	})
}
