package index

import (
	"slices"
	"strings"
	"time"
)

// killed starts the reason for a file whose parser the system ended, as it does when memory is short. That may not happen again.
const killed = "the parser was killed"

const (
	// After quickRetries for one file, a process waits retryPause before each further one.
	quickRetries = 3
	retryPause   = time.Minute
)

type kills struct {
	count int
	last  time.Time
}

func (ps *Parsers) noteKill(path string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	if ps.kills == nil {
		ps.kills = map[string]kills{}
	}
	ps.kills[path] = kills{ps.kills[path].count + 1, time.Now()}
}

// due picks, of the files whose parsers were killed, those to try again now.
func (ps *Parsers) due(paths []string) []string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return ps.kills[path].count > quickRetries && time.Since(ps.kills[path].last) < retryPause
	})
}

// stillKilled updates the list of such files after a run.
func (r *run) stillKilled(earlier []string) []string {
	paths := slices.DeleteFunc(slices.Clone(earlier), func(path string) bool { return r.pending[path] != nil })
	for path, pending := range r.pending {
		if strings.HasPrefix(pending.state.Skipped, killed) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
