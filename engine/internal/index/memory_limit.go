package index

import (
	"runtime/debug"
	"sync"
)

// memoryLimit shares the collector's one limit between the runs of this process.
var memoryLimit struct {
	sync.Mutex
	runs int
	// outsideRuns is the limit from before the first of them, which the user may have set with GOMEMLIMIT.
	outsideRuns int64
}

// lowerMemoryLimit never raises the limit. The earlier one returns when every caller has called restore.
func lowerMemoryLimit(limit int64) (restore func()) {
	memoryLimit.Lock()
	defer memoryLimit.Unlock()
	current := debug.SetMemoryLimit(-1)
	if memoryLimit.runs == 0 {
		memoryLimit.outsideRuns = current
	}
	memoryLimit.runs++
	debug.SetMemoryLimit(min(limit, current))
	return func() {
		memoryLimit.Lock()
		defer memoryLimit.Unlock()
		memoryLimit.runs--
		if memoryLimit.runs == 0 {
			debug.SetMemoryLimit(memoryLimit.outsideRuns)
		}
	}
}
