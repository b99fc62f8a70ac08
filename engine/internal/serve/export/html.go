package export

import (
	"bufio"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/level"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/serve/web"
)

// Above these, a browser would labour to open the file.
const (
	maxLevels  = 5000
	maxSymbols = 300_000
)

// frozen is all that the page can show without a server. Of the source it has only names, signatures and doc comments.
type frozen struct {
	Project string                       `json:"project"`
	Levels  map[level.Place]*level.Level `json:"levels"`
	Symbols []frozenSymbol               `json:"symbols"`
	Notes   written                      `json:"notes"`
}

type frozenSymbol struct {
	Key       string `json:"key"`
	Name      string `json:"name"`
	Label     string `json:"label"`
	File      string `json:"file"`
	Line      int    `json:"line"`
	Signature string `json:"signature,omitempty"`
	Doc       string `json:"doc,omitempty"`
	// Calls are positions in Symbols.
	Calls []int `json:"calls,omitempty"`
}

func writeHTML(j *job, out *bufio.Writer) (err error) {
	data := frozen{Project: j.view.Project.Name}
	if data.Symbols, err = freezeSymbols(j.view.Graph); err != nil {
		return err
	}
	if data.Levels, err = j.freezeLevels(); err != nil {
		return err
	}
	if data.Notes, err = j.notes(); err != nil {
		return err
	}
	// Marshal escapes every <, so no name can end the element.
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	before, after, err := selfContainedPage()
	fmt.Fprintf(out, `%s<script type="application/json" id="frozen">%s</script>%s`, before, encoded, after)
	return err
}

func freezeSymbols(g *snapshot.Graph) ([]frozenSymbol, error) {
	var ids []snapshot.NodeID
	for id := range g.Nodes() {
		if label := g.Label(id); g.StartLine(id) > 0 && label != graph.File && label != graph.Field && !g.Flags(id).Has(query.Secondary) {
			ids = append(ids, id)
		}
	}
	if len(ids) > maxSymbols {
		return nil, fmt.Errorf("%s has %d symbols, and one HTML file holds at most %d; run `codebase-memory-mcp ui` instead", g.Project(), len(ids), maxSymbols)
	}
	slices.SortFunc(ids, g.Compare)
	positions := make(map[snapshot.NodeID]int, len(ids))
	for i, id := range ids {
		positions[id] = i
	}
	symbols := make([]frozenSymbol, len(ids))
	for i, id := range ids {
		symbols[i] = frozenSymbol{
			Key: g.QualifiedName(id), Name: query.ShortName(g, id), Label: g.Label(id).String(), File: g.File(id), Line: g.StartLine(id),
			Signature: g.Props(id).Text("signature"), Doc: g.Props(id).Text("docstring"),
		}
		for _, callee := range query.Neighbours(g, id, snapshot.Types(graph.Calls), false) {
			if position, ok := positions[callee]; ok {
				symbols[i].Calls = append(symbols[i].Calls, position)
			}
		}
	}
	return symbols, nil
}

// freezeLevels lays out every level down to files and their larger types, the broadest first.
func (j *job) freezeLevels() (map[level.Place]*level.Level, error) {
	levels := map[level.Place]*level.Level{}
	for queue := []level.Place{level.Root, "clusters:"}; len(queue) > 0 && j.ctx.Err() == nil; queue = queue[1:] {
		place := queue[0]
		if levels[place] != nil {
			continue
		}
		if len(levels) == maxLevels {
			j.notices = append(j.notices, fmt.Sprintf("only the broadest %d folders and files can be opened in it", maxLevels))
			break
		}
		shown, err := level.Of(j.view.Graph, level.Request{Place: place})
		if err != nil {
			return nil, err
		}
		levels[place] = shown
		for _, node := range shown.Nodes {
			if node.Methods > 0 || !strings.HasPrefix(node.Opens, "symbol:") {
				queue = append(queue, node.Opens)
			}
		}
	}
	return levels, nil
}

// selfContainedPage returns the page on either side of where its data goes. Its modules become data: addresses
// in an import map, under bare names, since such an address has no folder for ./ to start from.
func selfContainedPage() (before, after string, err error) {
	files := map[string]string{}
	err = fs.WalkDir(web.Page(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(web.Page(), name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		return "", "", err
	}
	imports := map[string]string{}
	for name, text := range files {
		if strings.HasSuffix(name, ".js") {
			imports[name] = dataAddress("text/javascript", strings.ReplaceAll(text, ` from "./`, ` from "`))
		}
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	digest := sha256.Sum256(importMap)
	policy := "default-src 'none'; style-src data:; img-src data:; script-src data: 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
	page := strings.NewReplacer(
		"<!doctype html>", "<!doctype html>\n"+source.ExportMark,
		`<link rel="stylesheet" href="style.css">`, `<meta http-equiv="Content-Security-Policy" content="`+policy+`">`+
			`<link rel="stylesheet" href="`+dataAddress("text/css", files["style.css"])+`">`,
		`<script type="module" src="main.js">`, `<script type="importmap">`+string(importMap)+`</script><script type="module" src="`+imports["main.js"]+`">`,
	).Replace(files["index.html"])
	before, after, _ = strings.Cut(page, "</body>")
	return before, "</body>" + after, err
}

func dataAddress(kind, text string) string {
	return "data:" + kind + ";charset=utf-8;base64," + base64.StdEncoding.EncodeToString([]byte(text))
}
