//go:build !windows

package paths

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

func resolve(absolute string) (string, error) {
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return "", err
	}
	return path.Join("/", asStored(os.DirFS("/"), resolved)), nil
}

// asStored respells a path's names as their folders list them. It lists only the folders in which
// another spelling of the name exists too, which is none on most Linux file systems.
func asStored(disk fs.FS, resolved string) string {
	dir := "."
	for name := range strings.SplitSeq(resolved, "/") {
		if hasOtherSpelling(disk, dir, name) {
			name = storedName(disk, dir, name)
		}
		dir = path.Join(dir, name)
	}
	return dir
}

func hasOtherSpelling(disk fs.FS, dir, name string) bool {
	spellings := []string{strings.ToUpper(name), strings.ToLower(name), norm.NFC.String(name), norm.NFD.String(name)}
	return slices.ContainsFunc(spellings, func(other string) bool {
		if other == name {
			return false
		}
		_, err := fs.Stat(disk, path.Join(dir, other))
		return err == nil
	})
}

func storedName(disk fs.FS, dir, name string) string {
	entries, _ := fs.ReadDir(disk, dir)
	stored := name
	for _, entry := range entries {
		if entry.Name() == name {
			return name
		}
		if SameName(entry.Name(), name) {
			stored = entry.Name()
		}
	}
	return stored
}
