package outlined

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
)

func timeOf(b *testing.B, language *extract.Language, text string) time.Duration {
	start := time.Now()
	if _, err := language.Facts("a", text); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}

// closedRun repeats a piece, and then closes the round brackets that it leaves open, so that they nest.
func closedRun(piece string, count int) string {
	return strings.Repeat(piece, count) + strings.Repeat(")", count*max(0, strings.Count(piece, "(")-strings.Count(piece, ")")))
}

// BenchmarkGrowth scans runs of brackets, quotes and pieces of each language at two sizes, and reports the worst
// growth of the time for each byte. It is near 1 when time is linear, and 8 when it is quadratic.
func BenchmarkGrowth(b *testing.B) {
	const small, factor = 16 << 10, 8
	worst, culprit := 0.0, ""
	for b.Loop() {
		for _, language := range All() {
			text := string(sample(b, language).Data)
			pieces := append(strings.Split(text, "\n"), "(", "{", ")", "<", `"`, "'", "/*", "a ", "a.", "a(", "a\n", "a,", " \n", `"${`, "a().", "a = a(", `a = \(a `, strings.ReplaceAll(text, "\n", ";"))
			for _, piece := range slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" }) {
				count := small/len(piece) + 1
				// The best of a few runs keeps a busy machine from passing for growth.
				growth := math.Inf(1)
				for run := 0; run < 6 && growth > max(worst, 2); run++ {
					long := timeOf(b, language, closedRun(piece, factor*count))
					growth = min(growth, float64(long)/float64(factor*timeOf(b, language, closedRun(piece, count))+time.Millisecond))
				}
				if growth > worst {
					worst, culprit = growth, fmt.Sprintf("%s on %q", language.Name, piece)
				}
			}
		}
	}
	b.ReportMetric(worst, "growth")
	b.Log("worst:", culprit)
}

// BenchmarkCorpus extracts every file of an outlined programming language below the folder in CORPUS.
func BenchmarkCorpus(b *testing.B) {
	root := os.Getenv("CORPUS")
	if root == "" {
		b.Skip("set CORPUS to a folder of real code")
	}
	var extractions []func() error
	size := 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		text, _ := source.Decode(data)
		if language := catalog().Detect(path, text); language != nil && slices.Contains(language.Extracts, "calls") {
			size += len(text)
			extractions = append(extractions, func() error {
				_, err := language.Facts(filepath.Base(path), text)
				return err
			})
		}
		return err
	})
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, run := range extractions {
			err = errors.Join(err, run())
		}
	}
	if err != nil {
		b.Fatal(err)
	}
}
