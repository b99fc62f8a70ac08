package php

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Manifest is composer.json.
var Manifest = &extract.Language{
	Name: "composer", Title: "Composer manifest", Tier: graph.Outline, Manifest: true, Filenames: []string{"composer.json"},
	Extracts: []string{"dependencies", "PSR-4 folders"},
	Extract:  extractManifest,
}

func extractManifest(b *extract.Builder, source string) error {
	var manifest map[string]any
	if json.Unmarshal([]byte(source), &manifest) != nil {
		b.Gap(extract.SyntaxErrors, 1, strings.Count(source, "\n")+1)
		return nil
	}
	lines, number := map[string]int{}, 0
	for line := range strings.Lines(source) {
		number++
		if key, _, ok := strings.Cut(line, `":`); ok {
			lines[strings.Trim(key, " \t\"")] = number
		}
	}
	var prefixes, folders []string
	for _, suffix := range []string{"", "-dev"} {
		required, _ := manifest["require"+suffix].(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(required)) {
			// The others are PHP itself and its extensions.
			if version, _ := required[name].(string); strings.Contains(name, "/") {
				b.Dependency("composer", name, version, max(lines[name], 1))
			}
		}
		autoload, _ := manifest["autoload"+suffix].(map[string]any)
		roots, _ := autoload["psr-4"].(map[string]any)
		for _, prefix := range slices.Sorted(maps.Keys(roots)) {
			several, _ := roots[prefix].([]any)
			for _, root := range append(several, roots[prefix]) {
				if folder, ok := root.(string); ok {
					prefixes, folders = append(prefixes, "."+dotted(prefix)), append(folders, path.Join(path.Dir(b.Path()), folder))
				}
			}
		}
	}
	b.Settings(graph.NewProps().Texts("prefixes", prefixes).Texts("folders", folders).Done())
	return nil
}

// autoloaded settles a class that several files define: PSR-4 in the nearest manifest says which one loads.
func autoloaded(env facts.Env, from string, candidates []facts.Symbol) []facts.Symbol {
	folder := path.Dir(from)
	for folder != "." && folder != "/" && !env.Exists(path.Join(folder, "composer.json")) {
		folder = path.Dir(folder)
	}
	settings := env.Settings(path.Join(folder, "composer.json"))
	prefixes, folders := settings.Texts("prefixes"), settings.Texts("folders")
	for _, candidate := range candidates {
		f := candidate.File
		d := &f.Defs[candidate.Def]
		if d.Members == facts.NoScope || slices.ContainsFunc(candidates, func(s facts.Symbol) bool { return s.File.Path == from }) {
			break
		}
		full := "." + graph.Qualify(f.Scopes[f.Scopes[d.Members].Parent].Namespace, d.Name)
		for i, prefix := range prefixes {
			if rest, ok := strings.CutPrefix(full, prefix); ok && f.Path == path.Join(folders[i], strings.ReplaceAll(rest, ".", "/")+".php") {
				return []facts.Symbol{candidate}
			}
		}
	}
	return treewalk.Nearest(env, from, candidates)
}
