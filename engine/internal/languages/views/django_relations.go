package views

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/conventions"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// DjangoRelations gives each model the members that other models' keys add to it, such as order.line_set,
// as most loops in templates go over those.
func DjangoRelations(b *extract.Builder, _ string) {
	f := conventions.Read(b)
	if !f.Uses("django.db", "django.contrib.gis.db") || strings.Contains(f.Path(), "migrations/") {
		return
	}
	table := func(model string) string { return "relations of " + model }
	for id := range f.Defs {
		d := *f.Def(id)
		if d.Label == graph.Class && len(f.Bases(id)) > 0 {
			f.Base(id, f.Table(table(d.Name)))
		}
		field := f.At(d.Value)
		kind := field.Name()
		if d.Label != graph.Field || (kind != "ForeignKey" && kind != "ManyToManyField" && kind != "OneToOneField") {
			continue
		}
		target, own := field.Arg(0).Or(field.Named("to")), strings.ToLower(f.Def(d.Parent).Name)
		model := cmp.Or(target.Name(), target.Text()[strings.LastIndexByte(target.Text(), '.')+1:])
		name, rows := own+"_set", f.Member(f.Ref(d.Parent), "objects")
		if kind == "OneToOneField" {
			name, rows = own, f.Instance(f.Ref(d.Parent))
		}
		// The manager is no use of the attribute "objects".
		f.Share(table(model), cmp.Or(field.Named("related_name").Text(), name), f.Instance(f.TypeOf(rows)))
	}
}
