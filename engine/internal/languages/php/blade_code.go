package php

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/markup"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
)

// bladeCode is a template as PHP with every byte in its place: markup is blank, and each echo or directive is a statement.
type bladeCode struct {
	source string
	text   []byte
	// loops counts those that are open.
	loops      int
	components []markup.Piece
}

// spacedDirectives may have space before their arguments, as a style sheet's rules do.
var spacedDirectives = []string{
	"if", "elseif", "unless", "isset", "empty", "foreach", "forelse", "for", "while", "switch", "case", "php", "can", "cannot", "canany",
	"include", "includeIf", "includeWhen", "includeUnless", "includeFirst", "extends", "section", "yield", "push", "component", "each", "error",
}

func bladeCodeOf(source string) *bladeCode {
	c := &bladeCode{source: source, text: []byte(source)}
	treewalk.Blank(c.text)
	for at := 0; at < len(source); {
		at = c.next(at)
	}
	return c
}

// next reads what starts at an offset, and returns where to go on.
func (c *bladeCode) next(at int) int {
	switch rest := c.source[at:]; {
	case rest[0] != '{' && rest[0] != '@' && rest[0] != '<':
	case strings.HasPrefix(rest, "{{--"):
		return c.after(at, "--}}")
	case strings.HasPrefix(rest, "@{{"), strings.HasPrefix(rest, "@@"):
		return at + len("@@")
	case strings.HasPrefix(rest, "{!!"):
		return c.statement(at+len("{!!"), "!!}")
	case strings.HasPrefix(rest, "{{{"):
		return c.statement(at+len("{{{"), "}}}")
	case strings.HasPrefix(rest, "{{"):
		return c.statement(at+len("{{"), "}}")
	case strings.HasPrefix(rest, "<?php"):
		return c.statement(at+len("<?php"), "?>")
	case strings.HasPrefix(rest, "<?="):
		return c.statement(at+len("<?="), "?>")
	case strings.HasPrefix(rest, "<x-"), strings.HasPrefix(rest, "<livewire:"):
		c.component(markup.Tag(markup.Text{Text: rest, Start: at}))
	case rest[0] == '@' && (at == 0 || !markup.IsWordByte(c.source[at-1])):
		return c.directive(at, markup.WordAt(rest, 1))
	}
	return at + 1
}

func (c *bladeCode) after(at int, closer string) int {
	_, rest, _ := markup.Text{Text: c.source}.From(at).Cut(closer)
	return rest.Start
}

// statement keeps the code from an offset up to a closer, whose last byte ends it.
func (c *bladeCode) statement(at int, closer string) int {
	code, rest, closed := markup.Text{Text: c.source}.From(at).Cut(closer)
	if closed || closer == "?>" {
		copy(c.text[at:], code.Text)
	}
	if closed {
		// A comment on the last line would hide the end.
		lastLine := code.From(strings.LastIndexByte(code.Text, '\n') + 1)
		if before, comment, found := lastLine.Cut("//"); found && !strings.ContainsAny(comment.Text, `"'`) {
			treewalk.Blank(c.text[before.End():code.End()])
		}
		c.text[rest.Start-1] = ';'
	}
	return rest.Start
}

// end puts a byte after some code, in place of the markup that follows.
func (c *bladeCode) end(at int, mark byte) {
	if at < len(c.text) {
		c.text[at] = mark
	}
}

func (c *bladeCode) directive(at int, name string) int {
	end := at + 1 + len(name)
	open := end
	if slices.Contains(spacedDirectives, name) {
		open = len(c.source) - len(strings.TrimLeft(c.source[end:], " \t"))
	}
	if name == "" || !strings.HasPrefix(c.source[open:], "(") {
		return c.bareDirective(at, name)
	}
	end = markup.AfterBrackets(c.source, open, `"'`)
	if c.source[end-1] != ')' || name == "media" || name == "supports" {
		return end
	}
	copy(c.text[open:], c.source[open:end])
	// The next directive may follow at once, so the statement ends in place of its mark.
	switch name {
	case "foreach", "forelse":
		copy(c.text[at+1:], "foreach")
		c.end(end, '{')
		c.loops++
	case "for":
		copy(c.text[at+1:], name)
		c.end(end, ';')
	default:
		c.call(at, name)
		c.end(end, ';')
	}
	return end
}

// call makes a directive's name that of a function, which keeps its mark in the source.
func (c *bladeCode) call(at int, name string) {
	if c.text[at] == ' ' {
		copy(c.text[at:], "_"+name)
	}
}

func (c *bladeCode) bareDirective(at int, name string) int {
	end := at + 1 + len(name)
	switch name {
	case "php":
		return c.statement(end, "@endphp")
	case "verbatim":
		return c.after(end, "@endverbatim")
	case "endforeach", "endforelse":
		if c.loops > 0 {
			c.loops--
			c.text[end-1] = '}'
		}
	case "endsection", "stop", "show", "endpush":
		if !strings.HasPrefix(c.source[end:], "=") { // an event of Alpine's
			c.call(at, name)
			c.end(end, ';')
		}
	}
	return end
}

// component puts brackets in place of the quotes of each attribute that holds code.
func (c *bladeCode) component(tag markup.Piece) {
	c.components = append(c.components, tag)
	for _, attribute := range tag.Attributes {
		name, value := attribute.Name.Text, attribute.Value
		isQuoted := value.Text != "" && value.End() < len(c.source) && strings.ContainsAny(c.source[value.Start-1:value.Start], `"'`)
		if strings.HasPrefix(name, ":") && !strings.HasPrefix(name, "::") && isQuoted && !strings.Contains(value.Text, "{{") {
			copy(c.text[value.Start-1:], "("+value.Text+");")
		}
	}
}
