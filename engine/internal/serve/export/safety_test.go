package export

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

func TestAnExportHoldsNoSecretAndIsNotIndexed(t *testing.T) {
	const secret = "a1b2c3d4e5f6a7b8c9d0e1f2a3b4c5d6e7f8"
	s := newShop(t)
	enginetest.WriteFiles(t, s.root, map[string]string{
		"keys.py": "TOKEN = 'gh" + "p_" + secret + "'\n\ndef sign_in(password='" + secret + "'):\n    '''Use https://me:" + secret + "@example.org'''\n",
	})
	nodeCount := func() int {
		view := enginetest.Must(s.Index(t.Context(), workspace.IndexRequest{Path: s.root}))
		defer view.Release()
		return view.Graph.NodeCount()
	}
	before := nodeCount()
	s.out = filepath.Join(s.root, "exported")
	for _, name := range []string{"graph.json", "graph.graphml", "graph.db", "graph.html"} {
		s.export(t, "", name)
	}
	s.export(t, "wiki", "wiki")
	named := 0
	enginetest.NoError(t, filepath.WalkDir(s.out, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.Contains(data, []byte(secret)) {
			t.Errorf("%s holds the secret", path)
		}
		if bytes.Contains(data, []byte("sign_in")) {
			named++
		}
		return err
	}))
	if after := nodeCount(); named < 4 || after != before {
		t.Errorf("%d exports name the function, and the graph went from %d nodes to %d", named, before, after)
	}
}
