package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index"
)

// An index serves only the build that wrote it. So each build has a folder and locks of its own in every project,
// and a server that is still open after an upgrade neither undoes its successor's work nor waits for it.
const (
	writerLock = "write"
	watchLock  = "watch"
	// idleIndexLifetime is how long another build's index stays after its last update.
	idleIndexLifetime = 3 * 24 * time.Hour
)

// Dir is the folder in the cache that holds this build's index of the project.
func (p *Project) Dir() string {
	return filepath.Join(p.dir, fmt.Sprintf("index-%x", index.FactsVersion))
}

// makeDir fails for a project that has been deleted.
func (p *Project) makeDir() error {
	if err := os.Mkdir(p.Dir(), 0o700); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

func (p *Project) lockName(kind string) string {
	return fmt.Sprintf("%s.%x.%s", p.Key(), index.FactsVersion, kind)
}

// removeIdleIndexes reclaims what other builds have left in a project's folder.
func (p *Project) removeIdleIndexes() {
	entries, _ := os.ReadDir(p.dir)
	for _, entry := range entries {
		path := filepath.Join(p.dir, entry.Name())
		if path == p.Dir() || strings.HasPrefix(entry.Name(), projectFile) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > idleIndexLifetime {
			_ = os.RemoveAll(path)
		}
	}
}
