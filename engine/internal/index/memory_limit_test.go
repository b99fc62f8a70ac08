package index

import (
	"runtime/debug"
	"testing"
)

func TestRunsShareTheMemoryLimitAndRestoreTheUsers(t *testing.T) {
	const users, lower, higher = 8 << 30, 4 << 30, 16 << 30
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(users))
	want := func(when string, limit int64) {
		t.Helper()
		if got := debug.SetMemoryLimit(-1); got != limit {
			t.Errorf("%s: the limit is %d, want %d", when, got, limit)
		}
	}
	endFirst := lowerMemoryLimit(higher)
	want("in a run with a larger budget", users)
	endSecond := lowerMemoryLimit(lower)
	endFirst()
	want("while one run is left", lower)
	endSecond()
	want("after both", users)
}
