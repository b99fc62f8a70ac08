package java

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// lombokMembers adds the getters and builders that Lombok writes, without which a chain would lose its type.
func (w *walker) lombokMembers(id facts.DefID, class syntax.Node) {
	if !w.usesLombok {
		return
	}
	body := class.Field("body")
	written := map[string]bool{}
	for member := range body.Children() {
		if member.Kind() == "method_declaration" {
			written[member.Field("name").Text()] = true
		}
	}
	var fields []string
	for field := range body.Children() {
		for declarator := range field.Fields("declarator") {
			name := declarator.Field("name").Text()
			if name == "" {
				continue
			}
			fields = append(fields, name)
			getter := "get" + strings.ToUpper(name[:1]) + name[1:]
			if !written[getter] && (annotated(class, "Data", "Value", "Getter") || annotated(field, "Getter")) {
				w.implied(getter, w.TypeOf(w.MemberOf(facts.ValueMeaning, w.Self("this"), name)))
			}
		}
	}
	if annotated(class, "Builder", "SuperBuilder") && !written["builder"] {
		builder := w.Open(extract.Definition{Label: graph.Class})
		for _, name := range fields {
			w.implied(name, w.Ref(builder), 0)
		}
		w.implied("build", w.Ref(id))
		w.Close()
		w.implied("builder", w.Ref(builder))
		w.implied("toBuilder", w.Ref(builder))
	}
}

func annotated(declaration syntax.Node, names ...string) bool {
	for n := range declaration.Find("modifiers").Children() {
		for _, name := range names {
			if strings.TrimPrefix(n.Field("name").Text(), "lombok.") == name {
				return true
			}
		}
	}
	return false
}
