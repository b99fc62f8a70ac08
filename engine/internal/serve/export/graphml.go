package export

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
)

// attributes maps the names of nodes' or edges' attributes to their GraphML types, which must be declared before any use.
type attributes map[string]string

// Gephi takes "label" for the caption, so the graph's label goes by "kind".
func (n node) attributes() map[string]any {
	maps.Copy(n.Properties, map[string]any{
		"label": n.Name, "kind": n.Label, "name": n.Name, "qualified_name": n.QualifiedName,
		"file_path": n.FilePath, "start_line": n.StartLine, "end_line": n.EndLine,
	})
	return n.Properties
}

func (e edge) attributes() map[string]any {
	e.Properties["label"], e.Properties["type"] = e.Type, e.Type
	return e.Properties
}

func writeGraphML(j *job, out *bufio.Writer) error {
	r, ofNodes, ofEdges := j.records(), attributes{}, attributes{}
	for n := range r.nodes() {
		ofNodes.learn(n.attributes())
	}
	for e := range r.edges() {
		ofEdges.learn(e.attributes())
	}
	fmt.Fprintln(out, xml.Header+source.ExportMark+"\n"+`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`)
	ofNodes.declare(out, "node")
	ofEdges.declare(out, "edge")
	fmt.Fprintln(out, `<graph id="G" edgedefault="directed">`)
	for n := range r.nodes() {
		fmt.Fprintf(out, "<node id=\"n%d\">%s</node>\n", n.ID, dataElements("node", n.attributes()))
	}
	number := 0
	for e := range r.edges() {
		number++
		fmt.Fprintf(out, "<edge id=\"e%d\" source=\"n%d\" target=\"n%d\">%s</edge>\n", number, e.Source, e.Target, dataElements("edge", e.attributes()))
	}
	_, err := out.WriteString("</graph>\n</graphml>\n")
	return err
}

func (a attributes) learn(values map[string]any) {
	for name, value := range values {
		kind := "string"
		switch value.(type) {
		case bool:
			kind = "boolean"
		case int:
			kind = "long"
		case float64:
			kind = "double"
		}
		if earlier, ok := a[name]; ok && earlier != kind {
			kind = "string"
		}
		a[name] = kind
	}
}

func (a attributes) declare(out *bufio.Writer, owner string) {
	for _, name := range slices.Sorted(maps.Keys(a)) {
		fmt.Fprintf(out, "<key id=\"%[1]s_%[2]s\" for=\"%[1]s\" attr.name=\"%[2]s\" attr.type=\"%[3]s\"/>\n", owner, xmlText(name), a[name])
	}
}

// dataElements writes lists as JSON, since GraphML has none.
func dataElements(owner string, values map[string]any) string {
	var elements strings.Builder
	for _, name := range slices.Sorted(maps.Keys(values)) {
		text, isText := values[name].(string)
		if !isText {
			data, _ := json.Marshal(values[name]) // properties are plain values
			text = string(data)
		}
		fmt.Fprintf(&elements, `<data key="%s_%s">%s</data>`, owner, xmlText(name), xmlText(text))
	}
	return elements.String()
}

func xmlText(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a Builder does not fail
	return escaped.String()
}
