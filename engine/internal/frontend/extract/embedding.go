package extract

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// OnOneLine puts all that is added, until the function that it returns is called, on one line of the file.
// It is for code whose line breaks are written as escapes.
func (b *Builder) OnOneLine(line int) (done func()) {
	f := &b.file
	details, refs, imports, signals, gaps, attributes := len(f.Details), len(f.Refs), len(f.Imports), len(f.Signals), slices.Clone(f.Gaps), len(b.attributes)
	return func() {
		for i := details; i < len(f.Details); i++ {
			f.Details[i].StartLine, f.Details[i].EndLine = line, line
		}
		for i := refs; i < len(f.Refs); i++ {
			f.Refs[i].Line = int32(line)
		}
		for i := imports; i < len(f.Imports); i++ {
			f.Imports[i].Line = line
		}
		for i := signals; i < len(f.Signals); i++ {
			f.Signals[i].Line = line
		}
		for i := attributes; i < len(b.attributes); i++ {
			b.attributes[i].StartLine, b.attributes[i].EndLine = line, line
		}
		if !slices.Equal(f.Gaps, gaps) {
			f.Gaps = gaps
			b.Gap(f.Partial, line, line)
		}
	}
}

// Exported is the value that an embedded script last exported under a name, or 0.
func (b *Builder) Exported(name string) facts.ExprID {
	for _, binding := range slices.Backward(b.file.Bindings) {
		if binding.Scope == facts.ExportScope && binding.Name == name {
			return binding.Value
		}
	}
	return 0
}

// ReplaceExport is Export in place of whatever an embedded script exported under the name.
func (b *Builder) ReplaceExport(name string, value facts.ExprID) {
	b.file.Bindings = slices.DeleteFunc(b.file.Bindings, func(earlier facts.Binding) bool {
		return earlier.Scope == facts.ExportScope && earlier.Name == name
	})
	b.Export(name, value)
}
