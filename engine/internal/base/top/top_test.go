package top

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestListKeepsWhatSortingWouldPutFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, n := rapid.SliceOf(rapid.IntRange(0, 30)).Draw(t, "items"), rapid.IntRange(0, 8).Draw(t, "n")
		list := New(n, cmp.Compare[int])
		for _, item := range items {
			list.Add(item)
		}
		want := slices.Sorted(slices.Values(items))[:min(n, len(items))]
		if got := list.Sorted(); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
