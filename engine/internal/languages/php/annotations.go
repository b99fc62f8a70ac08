package php

import (
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var (
	routeAnnotation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@Route\(((?:"[^"]*"|[^")])*)\)`) })
	// An argument has a name or none, and is a string or a list of them in braces.
	annotationArgument = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:(\w+)\s*=\s*)?("[^"]*"|\{(?:"[^"]*"|[^"}])*\})`)
	})
)

// routeAnnotations reads each @Route(...) of a comment as the attribute that later took its place.
func (w *walker) routeAnnotations(id facts.DefID, doc docBlock) {
	if !strings.Contains(doc.text, "@Route(") {
		return
	}
	for _, annotation := range routeAnnotation().FindAllStringSubmatch(doc.text, -1) {
		var args []facts.ExprID
		for _, argument := range annotationArgument().FindAllStringSubmatch(annotation[1], -1) {
			value := w.annotationValue(argument[2])
			if argument[1] != "" {
				value = w.Named(argument[1], value)
			}
			args = append(args, value)
		}
		w.Decorate(id, w.Result(w.className("Route"), args...), doc.line)
	}
}

func (w *walker) annotationValue(text string) facts.ExprID {
	var items []facts.ExprID
	for i, part := range strings.Split(text, `"`) {
		if i%2 == 1 {
			items = append(items, w.String(0, part))
		}
	}
	if text[0] == '"' {
		return items[0]
	}
	return w.List(0, items...)
}
