package workspace

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
)

func TestAnotherBuildsIndexIsLeftAloneUntilItIsIdle(t *testing.T) {
	enginetest.Isolate(t)
	root, w := repository(t, "app"), open(t, Options{})
	p := enginetest.Must(w.register(t.Context(), root, "", ""))

	index.FactsVersion++
	otherDir, otherLock := p.Dir(), p.lockName(writerLock)
	index.FactsVersion--
	enginetest.WriteFiles(t, otherDir, map[string]string{index.ManifestFile: "another build's"})
	lock := enginetest.Must(w.takeLock(t.Context(), otherLock))
	defer lock.Close()

	expect(t, w, "app", "Function Open")
	if got, _ := os.ReadFile(filepath.Join(otherDir, index.ManifestFile)); string(got) != "another build's" {
		t.Errorf("the other build's manifest is now %q", got)
	}

	long := time.Now().Add(-2 * idleIndexLifetime)
	for _, path := range []string{otherDir, p.Dir(), filepath.Join(p.dir, projectFile)} {
		enginetest.NoError(t, os.Chtimes(path, long, long))
	}
	enginetest.WriteFiles(t, root, map[string]string{"lib/new.go": "package lib\nfunc Close() {}\n"})
	if report := indexed(t, w, IndexRequest{Path: root}).Report; report.Parsed != 1 || exists(otherDir) || !p.registered() {
		t.Errorf("%+v; the idle index is there: %v; the project is: %v", report, exists(otherDir), p.registered())
	}
}
