package treewalk

import (
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
)

// maxXMLDepth is far deeper than any manifest nests.
const maxXMLDepth = 100

// Element is an element of an XML manifest, with the line that it starts on.
type Element struct {
	Name     string
	Line     int
	Text     string
	Children []*Element
	Parent   *Element

	attributes []xml.Attr
}

// ParseXML returns a nameless element that holds the document. What follows an error is reported as a gap.
func ParseXML(b *extract.Builder, source string) *Element {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Entity = xml.HTMLEntity
	// The source is UTF-8 by now, whatever it declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	root := &Element{}
	for open, depth := root, 0; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil || depth > maxXMLDepth {
			if !errors.Is(err, io.EOF) {
				b.Gap(extract.SyntaxErrors, line, max(line, strings.Count(source, "\n")))
			}
			return root
		}
		switch token := token.(type) {
		case xml.StartElement:
			child := &Element{Name: token.Name.Local, Line: line, Parent: open, attributes: token.Attr}
			open.Children = append(open.Children, child)
			open, depth = child, depth+1
		case xml.EndElement:
			open, depth = open.Parent, depth-1
		case xml.CharData:
			if open.Text == "" {
				open.Text = strings.TrimSpace(string(token))
			}
		}
	}
}

// Value is the text of the attribute, or else of the child, of a name in any letter case.
func (e *Element) Value(name string) string {
	for _, attribute := range e.attributes {
		if strings.EqualFold(attribute.Name.Local, name) {
			return attribute.Value
		}
	}
	for _, child := range e.Children {
		if strings.EqualFold(child.Name, name) {
			return child.Text
		}
	}
	return ""
}

// Descendants yields everything below the element, in source order.
func (e *Element) Descendants() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	for _, child := range e.Children {
		if !yield(child) || !child.walk(yield) {
			return false
		}
	}
	return true
}
