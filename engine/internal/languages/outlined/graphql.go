package outlined

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/gql"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

var _ = declare(func() *language {
	return &language{
		Name: "graphql", Title: "GraphQL",
		Extensions: ".graphql .gql .graphqls",
		Comments:   hashComments, Strings: []quote{tripleDouble, double},
		Scanned: selectedFields,
		Forms: `
			Method/item/outer/in:Class,Interface NAME (..) :
			Field/item                           NAME :
			Class/top                            extend? type NAME [[ implements|&|, BASE ]]*
			Interface/top                        extend? interface NAME
			Struct/top                           extend? input NAME
			Enum/top                             enum NAME
			Field/item/in:Enum                   NAME
			Type/top                             union|scalar NAME
			Function/top                         query|mutation|subscription|fragment NAME
			Macro/top                            directive @ NAME
		`,
	}
})

// selectedFields makes each operation the caller of the root fields that it selects.
func selectedFields(b *extract.Builder, source string) {
	line, counted := 1, 0
	for _, field := range gql.Fields(source) {
		line, counted = line+strings.Count(source[counted:field.Offset], "\n"), field.Offset
		if !field.Declared {
			b.SignalFrom(field.Operation, line, &signals.Procedure{
				Sender: signals.Sender{Test: b.Marked(graph.Test)}, Protocol: "graphql", Name: field.Procedure(), Role: signals.Uses,
			})
		}
	}
}
