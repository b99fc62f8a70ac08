package workspace

import (
	"context"
	"os"
	"path/filepath"
)

// A run that the system killed, most likely for memory, cannot say so. It leaves its mark instead,
// so that a client which restarts the server does not start the same run for ever.
const (
	marksFile     = "unfinished"
	maxKilledRuns = 2
)

// markRunning adds a mark, and returns the step that clears them all. The caller holds the writer lock.
// A run that is told to stop clears them at once, as the process may end before the run does.
func (p *Project) markRunning(ctx context.Context) (finished func()) {
	file := filepath.Join(p.Dir(), marksFile)
	_ = os.WriteFile(file, make([]byte, min(p.killedRuns()+1, maxKilledRuns)), 0o600)
	clearMarks := func() { _ = os.Remove(file) }
	stopListening := context.AfterFunc(ctx, clearMarks)
	return func() {
		stopListening()
		clearMarks()
	}
}

// killedRuns is how many runs in a row have not come to an end.
func (p *Project) killedRuns() int {
	marks, _ := os.ReadFile(filepath.Join(p.Dir(), marksFile))
	return len(marks)
}
