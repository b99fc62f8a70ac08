package outlined

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

var prismaMap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@map\(\s*(?:name:\s*)?"([^"]+)"`) })

// prismaTables tells the table of each model, and the column or relation of each field. Prisma has one field on a line.
func prismaTables(b *extract.Builder, source string) {
	models := map[string]*signals.Model{}
	var open *signals.Model
	type field struct {
		line      int
		attribute signals.Attribute
	}
	var fields []field
	var starts []int
	var inOrder []*signals.Model
	for i, line := range strings.Split(source, "\n") {
		line, _, _ = strings.Cut(line, "//")
		words, mapped := strings.Fields(strings.ReplaceAll(line, "{", " { ")), ""
		if found := prismaMap().FindStringSubmatch(line); found != nil {
			mapped = found[1]
		}
		switch {
		case len(words) == 0:
		case open == nil && len(words) > 2 && (words[0] == "model" || words[0] == "view"):
			open = &signals.Model{Keys: []string{signals.PrismaKey(words[1])}, Table: words[1]}
			models[words[1]], inOrder, starts = open, append(inOrder, open), append(starts, i+1)
			if strings.HasSuffix(strings.TrimSpace(line), "}") {
				open = nil
			}
		case open == nil:
		case words[0] == "}":
			open = nil
		case strings.HasPrefix(words[0], "@@map"):
			open.Table = cmp.Or(mapped, open.Table)
		case len(words) > 1 && !strings.HasPrefix(words[0], "@"):
			attribute := signals.Attribute{Model: open.Keys[0], Name: words[0], Column: cmp.Or(mapped, words[0]), Target: strings.TrimRight(words[1], "[]?")}
			if strings.Contains(line, "@relation") {
				attribute.Column = ""
			}
			fields = append(fields, field{i + 1, attribute})
		}
	}
	for i, model := range inOrder {
		b.Provide(model.Keys[0])
		b.SignalAt(starts[i], model)
	}
	for _, f := range fields {
		if models[f.attribute.Target] != nil {
			f.attribute.Column = ""
		}
		f.attribute.Target = signals.PrismaKey(f.attribute.Target)
		b.SignalAt(f.line, &f.attribute)
	}
}
