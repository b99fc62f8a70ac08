package bridges_test

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages"
)

func TestFixtures(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", languages.Catalog().All()...) }
