package notes

import (
	"slices"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
)

func TestLinksLeadBothWaysAndOnwards(t *testing.T) {
	scratchFolders(t)
	ctx := t.Context()
	a, b, c, d := bookAt(t), bookAt(t), bookAt(t), bookAt(t)
	if count := enginetest.Must(b.Link(ctx, []*Book{a, c, b, a})); count != 2 {
		t.Errorf("%d links were made", count)
	}
	enginetest.Must(d.Link(ctx, []*Book{bookAt(t)}))
	want := []string{enginetest.Must(b.Owner(ctx)).Key(), enginetest.Must(c.Owner(ctx)).Key()}
	slices.Sort(want)
	if got := slices.Sorted(slices.Values(enginetest.Must(a.Linked(ctx)))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
