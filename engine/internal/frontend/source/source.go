// Package source turns a file's bytes into the text that is parsed, searched and shown.
package source

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Git too takes a file for binary when a NUL is among its first bytes.
const binaryProbeBytes = 8000

// Decode gives valid UTF-8 with LF line ends and no byte-order mark, and tells whether the file is text at all.
// Stray bytes become U+FFFD, so lines keep their numbers.
func Decode(data []byte) (text string, isText bool) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if text = string(decoded); !utf8.ValidString(text) {
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text, err == nil && !strings.Contains(text[:min(len(text), binaryProbeBytes)], "\x00")
}
