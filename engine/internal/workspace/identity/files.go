package identity

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

const (
	maxSampledFiles   = 32
	maxSampledFolders = 64
	sampledBytes      = 4 << 10
)

// Dependencies and build output are alike in unrelated projects.
var unsampledFolders = []string{"node_modules", "vendor", "venv", "target", "build", "dist", "__pycache__"}

// sampleFiles hashes the path and the start of the files nearest to the top.
func sampleFiles(top string) (hashes []uint64) {
	folders := []string{"."}
	for i := 0; i < min(len(folders), maxSampledFolders); i++ {
		entries, _ := os.ReadDir(filepath.Join(top, folders[i]))
		for _, entry := range entries {
			path := filepath.Join(folders[i], entry.Name())
			switch {
			case len(hashes) == maxSampledFiles:
				return hashes
			case strings.HasPrefix(entry.Name(), ".") || slices.Contains(unsampledFolders, entry.Name()):
			case entry.IsDir():
				folders = append(folders, path)
			case entry.Type().IsRegular():
				if hash, ok := hashFile(top, path); ok {
					hashes = append(hashes, hash)
				}
			}
		}
	}
	return hashes
}

// hashFile gives nothing for a file that is empty or unreadable.
func hashFile(top, path string) (uint64, bool) {
	file, err := os.Open(filepath.Join(top, path))
	if err != nil {
		return 0, false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, sampledBytes))
	return xxhash.Sum64String(filepath.ToSlash(path) + "\x00" + string(start)), err == nil && len(start) > 0
}

// hasFilesOf tells whether most of the files that were sampled earlier are still there, unchanged.
func (c Checkout) hasFilesOf(earlier Checkout) bool {
	kept := 0
	for _, hash := range earlier.Files {
		if slices.Contains(c.Files, hash) {
			kept++
		}
	}
	return 2*kept > len(earlier.Files)
}
