package workspace

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

const maxNameBytes = 200

func checkName(name string) error {
	if len(name) > maxNameBytes || strings.ContainsAny(name, `/\`) || strings.ContainsFunc(name, unicode.IsControl) || strings.Trim(name, ".") == "" {
		return fmt.Errorf("%q cannot name a project: use up to %d bytes, with no slashes", facts.Clip(name, maxNameBytes), maxNameBytes)
	}
	return nil
}

// folderNames are a folder's name, and then that name lengthened with those of the folders above it.
func folderNames(root string) []string {
	if root == filepath.Dir(root) {
		return []string{"root"}
	}
	names := []string{filepath.Base(root)}
	for dir := filepath.Dir(root); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		names = append(names, filepath.Base(dir)+"-"+names[len(names)-1])
	}
	return names
}

// freeName is the shortest of a folder's names that is not taken.
func freeName(root string, taken []string) string {
	names := folderNames(root)
	for _, name := range names {
		if !hasName(taken, name) {
			return name
		}
	}
	for number := 2; ; number++ {
		if name := names[len(names)-1] + "-" + strconv.Itoa(number); !hasName(taken, name) {
			return name
		}
	}
}

// namesFolder tells whether a name is made from a folder's path, by us or by the C program.
func namesFolder(name, root string) bool {
	return hasName(folderNames(root), name) || PathName(root) == name
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return paths.SameName(other, name) })
}

func projectNamed(projects []*Project, name string) *Project {
	for _, p := range projects {
		if paths.SameName(p.Name, name) {
			return p
		}
	}
	return nil
}

func namesOf(projects []*Project) (names []string) {
	for _, p := range projects {
		names = append(names, p.Name)
	}
	return names
}

// PathName is the name that the C program gives the project at a root.
func PathName(root string) string {
	const longest, kept = 200, 191
	var name []byte
	for _, c := range []byte(root) {
		switch {
		case c >= 0x80:
			name = fmt.Appendf(name, "%02x", c)
			continue
		case c == '_' || c == '.' || ('0' <= c && c <= '9') || ('a' <= c|0x20 && c|0x20 <= 'z'):
		default:
			c = '-'
		}
		if repeats := len(name) > 0 && name[len(name)-1] == c; !repeats || (c != '-' && c != '.') {
			name = append(name, c)
		}
	}
	trimmed := strings.TrimRight(strings.TrimLeft(string(name), "-."), "-")
	if len(trimmed) > longest {
		hash := fnv.New32a()
		hash.Write([]byte(trimmed))
		return fmt.Sprintf("%s-%08x", trimmed[:kept], hash.Sum32())
	}
	return cmp.Or(trimmed, "root")
}
