package treewalk

import (
	"bytes"
	"regexp"
	"sync"
)

// Mask overwrites syntax that a grammar rejects with syntax of the same length that it takes.
type Mask struct {
	// Hint is text that every match holds, which spares most files the pattern.
	Hint string
	// Pattern's first group is overwritten.
	Pattern *regexp.Regexp
	// With starts the new text. Spaces fill the rest.
	With string
}

// NewMask compiles a mask.
func NewMask(hint, pattern, with string) Mask {
	return Mask{Hint: hint, Pattern: regexp.MustCompile(pattern), With: with}
}

// Apply masks text in place.
func (m Mask) Apply(text []byte) {
	if !bytes.Contains(text, []byte(m.Hint)) {
		return
	}
	for _, match := range m.Pattern.FindAllSubmatchIndex(text, -1) {
		group := text[match[2]:match[3]]
		Blank(group)
		copy(group, m.With)
	}
}

// Blank overwrites text with spaces, and keeps its lines.
func Blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}

// Masking gives Parse a mask that applies several, which are compiled when a file first needs them.
func Masking(masks func() []Mask) func(source string) string {
	compiled := sync.OnceValue(masks)
	return func(source string) string {
		text := []byte(source)
		for _, mask := range compiled() {
			mask.Apply(text)
		}
		return string(text)
	}
}
