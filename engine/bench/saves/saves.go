// Package saves shows whether a server's memory grows while one broken file is saved again and again.
package saves

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing/fstest"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/bench/internal/session"
)

// Command runs the benchmark.
func Command() *cobra.Command {
	var count int
	command := &cobra.Command{
		Use: "saves", Short: "Measure a server's live heap over many saves of a broken file", Args: cobra.NoArgs,
		RunE: session.Run(func(s *session.Session, _ []string) error { return run(s, count) }),
	}
	command.Flags().IntVar(&count, "count", 5000, "how many saves")
	return command
}

func run(s *session.Session, count int) error {
	root := filepath.Join(s.Scratch, "app")
	if err := os.CopyFS(root, fstest.MapFS{"a.py": {Data: []byte("def target():\n    pass\n")}}); err != nil {
		return err
	}
	project, err := s.Index(root)
	if err != nil {
		return err
	}
	fmt.Println("saves\tlive heap KiB\tratio to the first")
	var first float64
	for save := 1; save <= count; save++ {
		if err := os.WriteFile(filepath.Join(root, "broken.py"), brokenFile(save), 0o600); err != nil {
			return err
		}
		if _, err := s.Call("trace_path", map[string]any{"project": project, "function_name": "target"}); err != nil {
			return err
		}
		if save%max(1, count/5) == 0 {
			heap := liveHeap()
			first = cmp.Or(first, heap)
			fmt.Printf("%d\t%.0f\t%.2f\n", save, heap/1024, heap/first)
		}
	}
	return nil
}

// brokenFile has words that no other save has, after a syntax error.
func brokenFile(save int) []byte {
	var text strings.Builder
	text.WriteString("def half(:\n    target(")
	for word := range 200 {
		fmt.Fprintf(&text, "word_%d_%d ", save, word)
	}
	return []byte(text.String())
}

func liveHeap() float64 {
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	return float64(memory.HeapAlloc)
}
