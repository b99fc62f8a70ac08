package infra

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/deploy"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

var kustomize = &extract.Language{
	Name: "kustomize", Title: "Kustomize", Tier: graph.Outline, Manifest: true, Rules: rules,
	Filenames: []string{"kustomization.yaml", "kustomization.yml", "Kustomization"},
	Extracts:  []string{"imports", "generated resources"}, Extract: whole(reader.kustomization),
}

func (r reader) kustomization(root node) {
	for key, list := range root.pairs {
		for item := range list.items {
			switch key.text() {
			case "resources", "bases", "components", "crds", "configurations", "generators", "transformers", "replacements",
				"patches", "patchesStrategicMerge", "patchesJson6902":
				if spec := pathIn(item, "path"); !strings.Contains(spec, "\n") {
					r.importPath(spec, item)
				}
			case "configMapGenerator":
				r.generator("ConfigMap", item)
			case "secretGenerator":
				r.generator("Secret", item)
			}
		}
	}
}

func (r reader) generator(kind string, generator node) {
	name := kind + "/" + generator.get("name").text()
	r.openResource(name, generator, generator, graph.NewProps().Text("kind", kind).Text("source", "kustomize"))
	defer r.Close()
	deploy.Declare(r.Builder, name, signals.Scope{})
	r.setsVariables(generator.get("literals"), looksLikeVariable)
	for _, key := range []string{"envs", "env", "files"} {
		for file := range generator.get(key).items {
			r.importPath(file.text()[strings.IndexByte(file.text(), '=')+1:], file)
		}
	}
}
