package yamlkeys

import (
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/dart"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Pubspec is the manifest of a Dart package.
var Pubspec = &extract.Language{
	Name: "pubspec", Title: "pubspec.yaml", Tier: graph.Outline, Manifest: true, Filenames: []string{"pubspec.yaml"},
	Extracts: []string{"dependencies"}, Extract: extractPubspec,
}

func extractPubspec(b *extract.Builder, source string) error {
	var manifest struct {
		Name         string
		Dependencies yaml.Node
		Development  yaml.Node `yaml:"dev_dependencies"`
	}
	if err := yaml.Unmarshal([]byte(source), &manifest); err != nil {
		return err
	}
	b.Provide(dart.PackageKey(manifest.Name))
	for _, list := range []yaml.Node{manifest.Dependencies, manifest.Development} {
		for entry := range slices.Chunk(list.Content, 2) {
			b.Dependency("pub", entry[0].Value, entry[len(entry)-1].Value, entry[0].Line)
		}
	}
	return nil
}
