// Package yamlkeys gives the top keys of YAML files. Values are never kept.
package yamlkeys

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Language is YAML.
var Language = &extract.Language{
	Name: "yaml", Title: "YAML", Aliases: []string{"yml"}, Tier: graph.Parsed, Extensions: []string{".yaml", ".yml", ".sls"},
	Comments:  []string{"_#"},
	Filenames: []string{".clang-format", ".clang-tidy", ".clangd", ".gemrc", "CITATION.cff"}, Extracts: []string{"keys"},
	Extract: func(b *extract.Builder, source string) error {
		Define(b, source)
		return nil
	},
}

const (
	// maxParsed sends lock files and dumps to the scanner, which is many times faster.
	maxParsed   = 256 << 10
	maxKeyBytes = 120
)

type key struct {
	name string
	line int
}

// Define adds a node for the first use of each key at the top of a document.
func Define(b *extract.Builder, source string) {
	lines, seen := strings.Split(source, "\n"), map[string]bool{}
	keys := topKeys(b, source, lines)
	for i, k := range keys {
		if k.name == "" || len(k.name) > maxKeyBytes || seen[k.name] || !b.HasRoomForKey(k.line) {
			continue
		}
		seen[k.name] = true
		next := len(lines) + 1
		if i+1 < len(keys) {
			next = min(next, keys[i+1].line)
		}
		b.Define(extract.Definition{Label: graph.Variable, Name: k.name, StartLine: k.line, EndLine: lastLineOf(lines, k.line, next), Unbound: true})
	}
}

func topKeys(b *extract.Builder, source string, lines []string) []key {
	if len(source) <= maxParsed {
		keys, err := parse(source)
		if err == nil {
			return keys
		}
		if isTemplate := strings.Contains(source, "{{") || strings.Contains(source, "{%") || strings.Contains(source, "<%"); !isTemplate {
			line := 1
			_, _ = fmt.Sscanf(err.Error(), "yaml: line %d", &line)
			b.FallBack(extract.NotParsed, line)
		}
	}
	b.SetTier(graph.Outline)
	return scan(lines)
}

func parse(source string) (keys []key, err error) {
	// The library refuses a document that declares the current version.
	source = strings.ReplaceAll(source, "%YAML 1.2", "%YAML 1.1")
	for decoder := yaml.NewDecoder(strings.NewReader(source)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return keys, nil
		} else if err != nil {
			return nil, err
		}
		for _, root := range document.Content {
			for i := 0; i < len(root.Content) && root.Kind == yaml.MappingNode; i += 2 {
				keys = append(keys, key{root.Content[i].Value, root.Content[i].Line})
			}
		}
	}
}

// lastLineOf is the last line with content from a key's own up to the next key or document.
func lastLineOf(lines []string, first, next int) (last int) {
	for number := first; number < next; number++ {
		line := lines[number-1]
		if number > first && (strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...")) {
			break
		}
		if content := strings.TrimSpace(line); content != "" && content[0] != '#' {
			last = number
		}
	}
	return last
}

// scan finds the keys that start in a line's first column, which templates that no parser accepts have too.
func scan(lines []string) (keys []key) {
	for i, line := range lines {
		if name := keyOf(line); name != "" {
			keys = append(keys, key{name, i + 1})
		}
	}
	return keys
}

func keyOf(line string) string {
	if line == "" || strings.IndexByte(" \t#-?{}[]&*!|>%@`<", line[0]) >= 0 {
		return ""
	}
	end := 0
	if line[0] == '"' || line[0] == '\'' {
		end = strings.IndexByte(line[1:], line[0]) + 1
	}
	for ; end < min(len(line), maxKeyBytes); end++ {
		if line[end] == ':' && (end+1 == len(line) || line[end+1] <= ' ') {
			return strings.Trim(strings.TrimSpace(line[:end]), `"'`)
		}
	}
	return ""
}
