package infra

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/outlined"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/yamlkeys"
)

// node is a YAML node. The zero value is one that is absent, and can be asked anything.
type node struct{ yaml *yaml.Node }

// parse keeps no error's text, which may quote a secret.
func parse(source string) (root node, ok bool) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil || len(document.Content) == 0 {
		return node{}, err == nil
	}
	return node{document.Content[0]}, true
}

// whole makes the extractor of a file that is one document. One that does not parse is read like any other of its format.
func whole(read func(reader, node)) func(*extract.Builder, string) error {
	return func(b *extract.Builder, source string) error {
		root, ok := parse(asYAML(b.Path(), source))
		if !ok {
			b.Gap(extract.SyntaxErrors, 1, lineCount(source))
			return defineKeys(b, source)
		}
		read(reader{b}, root)
		return nil
	}
}

func isJSON(file string) bool { return strings.EqualFold(path.Ext(file), ".json") }

// asYAML takes out of JSON the few things that YAML lacks.
func asYAML(file, source string) string {
	if !isJSON(file) {
		return source
	}
	return strings.NewReplacer(`\\`, `\\`, `\/`, "/", `\ud`, "ud", `\uD`, "uD").Replace(source)
}

// defineKeys reads a file as plain data, when it turns out not to be what it looked like.
func defineKeys(b *extract.Builder, source string) error {
	if isJSON(b.Path()) {
		return outlined.Named("json").Extract(b, source)
	}
	yamlkeys.Define(b, source)
	return nil
}

func lineCount(source string) int { return strings.Count(strings.TrimSuffix(source, "\n"), "\n") + 1 }

// as returns what the node, or its anchor, holds if it is of this kind.
func (n node) as(kind yaml.Kind) *yaml.Node {
	target := n.yaml
	if target != nil && target.Kind == yaml.AliasNode {
		target = target.Alias
	}
	if target == nil || target.Kind != kind {
		return new(yaml.Node)
	}
	return target
}

func (n node) exists() bool { return n.yaml != nil }
func (n node) text() string { return n.as(yaml.ScalarNode).Value }

func (n node) line() int {
	if !n.exists() {
		return 0
	}
	return n.yaml.Line
}

func (n node) endLine() int {
	for n.exists() && len(n.yaml.Content) > 0 {
		n.yaml = n.yaml.Content[len(n.yaml.Content)-1]
	}
	if n.exists() && n.yaml.Style&yaml.LiteralStyle != 0 {
		return n.line() + lineCount(n.text())
	}
	return n.line()
}

// items yields those of a list, or a text that stands for a list of one.
func (n node) items(yield func(node) bool) {
	if n.text() != "" {
		yield(n)
	}
	for _, item := range n.as(yaml.SequenceNode).Content {
		if !yield(node{item}) {
			return
		}
	}
}

// maxMerged is how many mappings one may take in with <<, itself included.
const maxMerged = 32

// pairs yields a mapping's own keys and values, and then those that it takes in.
func (n node) pairs(yield func(key, value node) bool) {
	mappings := []node{n}
	for i := 0; i < min(len(mappings), maxMerged); i++ {
		for pair := range slices.Chunk(mappings[i].as(yaml.MappingNode).Content, 2) {
			if key, value := (node{pair[0]}), (node{pair[1]}); key.text() == "<<" {
				mappings = slices.AppendSeq(append(mappings, value), value.items)
			} else if !yield(key, value) {
				return
			}
		}
	}
}

// get follows a path of keys.
func (n node) get(keys ...string) node {
	for _, wanted := range keys {
		parent := n
		n = node{}
		for key, value := range parent.pairs {
			if key.text() == wanted {
				n = value
				break
			}
		}
	}
	return n
}

// walk visits every key and value below a node. It follows no alias, so each is visited once.
func (n node) walk(visit func(key string, value node)) {
	if !n.exists() {
		return
	}
	for i, child := range n.yaml.Content {
		if n.yaml.Kind == yaml.MappingNode && i%2 == 1 {
			visit(n.yaml.Content[i-1].Value, node{child})
		}
		node{child}.walk(visit)
	}
}
