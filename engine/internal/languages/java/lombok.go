package java

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// lombokMembers adds the accessors and builders that Lombok writes.
func (w *walker) lombokMembers(id facts.DefID, class syntax.Node) {
	body := class.Field("body")
	if !w.usesLombok && !strings.Contains(class.Find("modifiers").Text(), "@lombok.") {
		return
	}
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
			w.lombokAccessors(id, class, field, name, written)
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

// lombokAccessors gives them nodes at their field, as callers know them by these names.
func (w *walker) lombokAccessors(id facts.DefID, class, field syntax.Node, name string, written map[string]bool) {
	modifiers := field.Find("modifiers")
	has := func(own string, implying ...string) bool {
		if strings.Contains(modifiers.Text(), own+"(AccessLevel.NONE)") {
			return false
		}
		return annotated(field, own) || (!modifiers.Has("static") && annotated(class, append(implying, own)...))
	}
	typ := w.TypeOf(w.MemberOf(facts.ValueMeaning, w.Self("this"), name))
	define := func(method string, result facts.ExprID, takesValue bool) {
		if written[method] {
			return
		}
		w.Open(extract.Definition{
			Label: graph.Method, Name: method, Flags: graph.Exported | graph.Generated, Type: result,
			StartLine: field.EndLine(), EndLine: field.EndLine(), Doc: "Written by Lombok for the field " + name + ".",
		})
		if takesValue {
			w.Param(extract.Parameter{Name: name, Type: typ})
		}
		w.Close()
	}
	property, verb := strings.ToUpper(name[:1])+name[1:], "get"
	if field.Field("type").Text() == "boolean" {
		verb = "is"
		if rest, ok := strings.CutPrefix(name, "is"); ok && rest != "" && rest[:1] == strings.ToUpper(rest[:1]) {
			property = rest
		}
	}
	if has("Getter", "Data", "Value") {
		define(verb+property, typ, false)
	}
	// A setter gives its object where accessors are chained, and else nothing that could be used.
	if has("Setter", "Data") && !modifiers.Has("final") {
		define("set"+property, w.Ref(id), true)
	}
	if has("With") {
		define("with"+property, w.Ref(id), true)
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
