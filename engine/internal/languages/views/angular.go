package views

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/conventions"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/markup"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/languages/templates"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// Angular is for components, directives and pipes.
func Angular(b *extract.Builder, source string) {
	f := conventions.Read(b)
	if !f.Uses("@angular/core") {
		return
	}
	decorators := decoratorsIn(source)
	for class := range f.Defs {
		decorator := f.Decorator(class, "Component", "Directive", "Pipe")
		if !decorator.IsFrom("@angular/core") {
			continue
		}
		options, instance := decorator.Arg(0).Plain(), f.Instance(f.Ref(class))
		if decorator.Name() == "Pipe" {
			f.Share(templates.PipeTable, options.Named("name").Text(), f.Member(instance, "transform"))
			continue
		}
		for selector := range strings.SplitSeq(options.Named("selector").Text(), ",") {
			// Of "button[appSave]", the attribute selects.
			f.Share(facts.ComponentTable, strings.TrimSpace(selector[max(0, strings.IndexByte(selector, '[')):]), f.Ref(class))
		}
		if url := options.Named("templateUrl").Text(); url != "" {
			f.Render(class, instance, f.Line(class), "/"+path.Join(path.Dir(f.Path()), url))
		}
		b.Enter(class)
		readInlineCode(b, source, decorators[f.Def(class).Name], instance)
		b.Close()
	}
}

var (
	decoratorStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@(?:Component|Directive)\(`) })
	className      = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bclass\s+([\w$]+)`) })
	// inlineCode ends at the quote of a template, or of a binding among the host's.
	inlineCode = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\btemplate['"]?|['"][(\[][\w.:-]+[)\]]['"])\s*:\s*(?:/\*[^*]*\*/\s*)?['"\x60]`)
	})
)

// decoratorsIn finds the text from each decorator up to its class, by the class's name. Facts keep only short strings.
func decoratorsIn(source string) map[string]markup.Text {
	found := map[string]markup.Text{}
	for rest := (markup.Text{Text: source}); ; {
		start := decoratorStart().FindStringIndex(rest.Text)
		if start == nil {
			return found
		}
		rest = rest.From(start[1] - 1)
		end := markup.AfterBrackets(rest.Text, 0, "\"'`")
		// An apostrophe in a comment may have hidden the bracket.
		if end == len(rest.Text) {
			end = 0
		}
		class := className().FindStringSubmatchIndex(rest.Text[end:])
		if class == nil {
			return found
		}
		found[rest.Text[end+class[2]:end+class[3]]] = rest.To(end + class[0])
		rest = rest.From(end + class[1])
	}
}

func readInlineCode(b *extract.Builder, source string, decorator markup.Text, component facts.ExprID) {
	for {
		match := inlineCode().FindStringSubmatchIndex(decorator.Text)
		if match == nil {
			return
		}
		end := markup.AfterString(decorator.Text, match[1]-1)
		code := decorator.To(max(match[1], end-1)).From(match[1])
		if decorator.Text[match[2]] == 't' {
			templates.ReadAngular(b, source, code, component)
		} else {
			templates.ReadAngularBinding(b, source, code, component)
		}
		decorator = decorator.From(end)
	}
}
