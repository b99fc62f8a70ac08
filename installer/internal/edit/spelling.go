package edit

import "strings"

// Spelling is how the value at path is written, comments included.
func (d *Document) Spelling(path Path) string {
	if at, ok := d.extent(path); ok {
		return at.of(d.text)
	}
	var statements strings.Builder
	for _, cut := range d.layout().remove(path) {
		statements.WriteString(cut.of(d.text))
	}
	return statements.String()
}

// Restore writes the value at path as an earlier Spelling gave it.
func (d *Document) Restore(path Path, spelling string) error {
	at, ok := d.extent(path)
	keepsTheRest := func(root any) bool { return Same(Without(root, path), Without(d.root, path)) }
	if !ok || !d.setIf(change{{at, spelling}}, keepsTheRest) {
		return d.errorAt(path, "cannot be put back as it was")
	}
	return nil
}

// HasComment reports whether a comment stands within the value at path.
func (d *Document) HasComment(path Path) bool {
	l := lexer{d.syntax, d.Spelling(path)}
	for i := 0; ; i = l.skipToken(i) {
		start := i
		i, _ = l.skipTrivia(i)
		if !isBlank(l.text[start:i]) {
			return true
		}
		if i == len(l.text) {
			return false
		}
	}
}

// Line is the number of the line on which the value at path starts.
func (d *Document) Line(path Path) int {
	at, ok := d.locate(path)
	if !ok {
		at.start = d.layout().offset(path)
	}
	return lineNumber(d.text, at.start)
}

// extent is the text that spells the value at path. In a YAML block it starts after the key's colon,
// so that a value over several lines and one in brackets can take each other's place.
func (d *Document) extent(path Path) (span, bool) {
	at, isInline := d.locate(path)
	y, isYAML := d.layout().(yamlLayout)
	if !isYAML {
		return at, isInline
	}
	m, rest := y.walk(path)
	if len(rest) > 0 || m.key == nil {
		return at, isInline
	}
	key := y.position(m.key)
	start := key + strings.IndexByte(d.text[key:], ':') + 1
	if !isInline {
		at.end = len(strings.TrimRight(d.text[:y.end(m)], "\r\n"))
	}
	return span{start, max(start, at.end)}, true
}
