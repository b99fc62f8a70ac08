package dart

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
)

func TestFixtures(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", Language) }

func TestPreludesParse(t *testing.T) {
	for namespace := range Language.Prelude() {
		if f := extract.NewCatalog(Language).Prelude(Language.Rules.Family, namespace)[0]; f.Partial != "" {
			t.Errorf("%s has gaps at %v", namespace, f.Gaps)
		}
	}
}
