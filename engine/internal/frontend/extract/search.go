package extract

import (
	"path"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// SearchPath finds imported files for the languages whose load path is set outside the code.
type SearchPath struct {
	// Roots are folders that may stand before the import's path, and Suffixes may follow it.
	Roots, Suffixes []string
}

// Find looks in the importing file's folder and then, unless the path starts with a dot, in those above it.
// It returns "" when there is no such file.
func (s SearchPath) Find(env facts.Env, from, spec string) string {
	spec = strings.ReplaceAll(spec, `\`, "/")
	if spec == "" || path.IsAbs(spec) || strings.Contains(spec, "://") {
		return ""
	}
	for folder := path.Dir(from); ; folder = path.Dir(folder) {
		if file := s.At(env, path.Join(folder, spec)); file != "" && file != from {
			return file
		}
		if strings.HasPrefix(spec, "./") || strings.HasPrefix(spec, "../") {
			return ""
		}
		for _, root := range s.Roots {
			if file := s.At(env, path.Join(folder, root, spec)); file != "" && file != from {
				return file
			}
		}
		if folder == "." || folder == "/" {
			return ""
		}
	}
}

// At returns the file that a path names with one of the suffixes or without, or "".
func (s SearchPath) At(env facts.Env, base string) string {
	for _, suffix := range s.Suffixes {
		if file := path.Clean(base + suffix); env.Exists(file) {
			return file
		}
	}
	if env.Exists(base) {
		return base
	}
	return ""
}

// SharedFolders counts the leading folders that two paths have in common.
func SharedFolders(a, b string) (count int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

// Nearest picks the file that shares the most folders with another. It is "" when there is a tie.
func Nearest(from string, files []string) (nearest string) {
	most := -1
	for _, file := range files {
		if shared := SharedFolders(from, file); shared > most {
			nearest, most = file, shared
		} else if shared == most {
			nearest = ""
		}
	}
	return nearest
}

// ModuleNamedBy is the module that a file makes in the ML family: its name, with a capital and no extension.
func ModuleNamedBy(filePath string) string {
	name := path.Base(filePath)
	return strings.ToUpper(name[:1]) + strings.TrimSuffix(name[1:], path.Ext(name))
}
