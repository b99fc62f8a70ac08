package source

import (
	"bytes"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// ExportMark stands at the top of each page or XML file that we export.
const ExportMark = "<!-- Written by codebase-memory-mcp export. Edits will be lost. -->"

const exportHeadBytes = 256

var (
	exportExtensions = []string{".md", ".html", ".htm", ".json", ".graphml", ".xml", ""}
	// JSON has no comments, so its export is known by how it starts.
	jsonExport = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*\{\s*"format":\s*\d+,\s*"directed":\s*true,\s*"multigraph":\s*true,\s*"graph":\s*\{\s*"project":`)
	})
)

func isExport(file string, data []byte) bool {
	if !slices.Contains(exportExtensions, strings.ToLower(path.Ext(file))) {
		return false
	}
	head := data[:min(len(data), exportHeadBytes)]
	mark := bytes.Index(head, []byte(ExportMark))
	isMarked := mark >= 0 && bytes.Count(head[:mark], []byte("\n")) <= 1
	return isMarked || (bytes.Contains(head, []byte(`"multigraph"`)) && jsonExport().Match(head))
}

// IsExport tells whether a file is one of our exports, and reads only its start.
func IsExport(root, path string) bool {
	file, err := Open(root, path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, exportHeadBytes))
	return isExport(path, head)
}
