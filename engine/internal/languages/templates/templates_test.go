package templates

import (
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
)

func TestFixtures(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", All()...) }
