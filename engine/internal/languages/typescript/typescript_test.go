package typescript

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
)

const fixtures = "testdata/*.txtar"

var extensions = []string{".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs"}

var all = []*extract.Language{Language, TSXLanguage, JavaScriptLanguage, PackageManifest, ConfigManifest, ImportMap}

func TestFixtures(t *testing.T) { enginetest.Run(t, fixtures, all...) }

func TestPreludesParse(t *testing.T) {
	for namespace := range Language.Prelude() {
		if f := extract.NewCatalog(all...).Prelude(Rules.Family, namespace)[0]; f.Partial != "" {
			t.Errorf("%s has gaps at %v", namespace, f.Gaps)
		}
	}
}

func FuzzIndex(f *testing.F) {
	enginetest.EachSource(f, fixtures, extensions, func(_, source string) { f.Add(source) })
	catalog := extract.NewCatalog(all...)
	f.Fuzz(func(t *testing.T, source string) {
		sources := map[string]string{"a.ts": source, "b.test.tsx": source, "c.js": source, "package.json": source, "tsconfig.json": source}
		if _, err := enginetest.Build(catalog, sources); err != nil {
			t.Fatal(err)
		}
	})
}
