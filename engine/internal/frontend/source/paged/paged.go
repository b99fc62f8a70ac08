// Package paged takes the text out of documents that have pages: PDF and Word.
// It reads formats that are hard to get right, so it belongs in a parser process.
package paged

import (
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"
)

// PageBreak stands between two pages of a document's text.
const PageBreak = "\f"

const (
	maxTextBytes = 8 << 20
	// MaxPages is the most that a document may have.
	MaxPages = 5000
	// A paragraph longer than this is split after its sentences.
	longLineBytes = 200
)

var (
	errEncrypted = errors.New("it is encrypted")
	errScanned   = errors.New("it has pictures and no text, as a scan does")
	errTooLong   = fmt.Errorf("it has over %d pages, or over %d MiB of text", MaxPages, maxTextBytes>>20)
)

func readerOf(file string) func([]byte) ([]string, error) {
	switch strings.ToLower(path.Ext(file)) {
	case ".pdf":
		return pdfPages
	case ".docx", ".docm", ".doc":
		return wordPages
	}
	return nil
}

// Is tells by its name whether a file is such a document.
func Is(file string) bool { return readerOf(file) != nil }

// Text returns a document's pages, each as whole lines. The error says why it cannot be read.
func Text(file string, data []byte) (string, error) {
	pages, err := readerOf(file)(data)
	if strings.HasPrefix(string(data[:min(len(data), 30)]), "version https://git-lfs") {
		err = errors.New("it has not been fetched from Git LFS")
	}
	if err != nil {
		return "", fmt.Errorf("unread document: %w", err)
	}
	for i, page := range pages {
		pages[i] = tidy(page)
	}
	return strings.Join(pages, PageBreak), nil
}

var ligatures = []string{"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "\u00ad", ""}

// tidy spells words as they are typed, and drops blank lines and runs of spaces.
func tidy(page string) string {
	var text strings.Builder
	isGap := func(r rune) bool { return unicode.IsSpace(r) || isUnreadable(r) }
	for line := range strings.Lines(strings.NewReplacer(ligatures...).Replace(page)) {
		line = strings.Join(strings.FieldsFunc(line, isGap), " ")
		if len(line) > longLineBytes {
			line = strings.ReplaceAll(line, ". ", ".\n")
		}
		if line != "" {
			text.WriteString(line + "\n")
		}
	}
	return text.String()
}

func isUnreadable(r rune) bool {
	return r == unicode.ReplacementChar || (unicode.IsControl(r) && !unicode.IsSpace(r))
}

func damaged(cause any) error {
	const mostBytes = 80
	text := fmt.Sprint(cause)
	return fmt.Errorf("it is damaged (%s)", strings.TrimSpace(tidy(strings.ReplaceAll(text[:min(len(text), mostBytes)], "\n", " "))))
}
