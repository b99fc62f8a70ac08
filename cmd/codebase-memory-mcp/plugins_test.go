package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine"
)

func TestPluginsAreCurrent(t *testing.T) {
	for name, want := range agents.Plugins(engine.ToolNames) {
		path := filepath.Join(repositoryRoot, name)
		if *update {
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(want), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is out of date; run go test ./cmd/... -run Plugins -update", name)
		}
	}
}
