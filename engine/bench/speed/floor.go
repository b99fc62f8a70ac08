package speed

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"time"

	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/python"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
	"golang.org/x/sync/errgroup"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
)

// parseOnly times reading and parsing the files on all cores, with nothing extracted or kept.
func parseOnly(root string) (time.Duration, error) {
	js := syntax.NewGrammar(javascript.GetLanguage)
	grammars := map[string]*syntax.Grammar{
		".py": syntax.NewGrammar(python.GetLanguage), ".ts": syntax.NewGrammar(typescript.GetLanguage),
		".tsx": syntax.NewGrammar(tsx.GetLanguage), ".js": js, ".jsx": js, ".mjs": js, ".cjs": js,
	}
	started := time.Now()
	listing, err := discover.Open(root).Scan([]string{"."}, nil)
	if err != nil {
		return 0, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range listing.Files {
		grammar := grammars[path.Ext(file.Path)]
		if file.IsSymlink || grammar == nil && path.Ext(file.Path) != ".go" {
			continue
		}
		group.Go(func() error {
			data, err := os.ReadFile(filepath.Join(root, file.Path))
			// A file that does not parse has still taken its time.
			if grammar != nil {
				_, _ = grammar.Parse(string(data))
			} else {
				_, _ = parser.ParseFile(token.NewFileSet(), file.Path, data, parser.ParseComments|parser.SkipObjectResolution)
			}
			return err
		})
	}
	err = group.Wait()
	return time.Since(started), err
}
