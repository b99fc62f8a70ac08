package localize

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/bench/internal/session"
)

// timeCalls uses the reports about the repository that the root is named for. It fills each up to 5 KB with those after it.
func timeCalls(s *session.Session, args []string) error {
	const reportBytes, calls, repeats = 5 << 10, 20, 3
	project, err := s.Index(args[0])
	if err != nil {
		return err
	}
	reports, err := readReports(args[1:])
	if err != nil {
		return err
	}
	reports = slices.DeleteFunc(reports, func(r report) bool { return path.Base(r.Repo) != filepath.Base(project) || r.Text == "" })
	if len(reports) == 0 {
		return errors.New("no report is about " + filepath.Base(project))
	}
	var times []time.Duration
	for i := range calls {
		text := ""
		for next := i * len(reports) / calls; len(text) < reportBytes; next++ {
			text += reports[next%len(reports)].Text + "\n"
		}
		// The fastest try counts, which keeps other programs' load out of the figure. No answer is cached.
		fastest := time.Hour
		for range repeats {
			start := time.Now()
			if _, err := s.Call("recall", map[string]any{"project": project, "query": text[:reportBytes]}); err != nil {
				return err
			}
			fastest = min(fastest, time.Since(start))
		}
		times = append(times, fastest.Round(time.Millisecond))
	}
	slices.Sort(times)
	fmt.Printf("median %v, slowest %v\n", times[len(times)/2], times[len(times)-1])
	return nil
}
