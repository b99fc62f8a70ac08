package paged

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// maxMarkupBytes bounds what a small archive can unpack to.
const maxMarkupBytes = 128 << 20

// wordPages reads a document's body, and adds its notes, headers and footers to the last page.
// Its pages are those that Word last laid out, and those that the author began.
func wordPages(data []byte) ([]string, error) {
	// Both an encrypted .docx and a .doc are compound files.
	if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		if bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00")) {
			return nil, errEncrypted
		}
		return nil, errors.New("it is in the format of Word 97 to 2003; save it as .docx")
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	at := slices.IndexFunc(archive.File, func(f *zip.File) bool { return f.Name == "word/document.xml" || f.Name == "word/document2.xml" })
	if at < 0 {
		return nil, damaged("it has no body")
	}
	w := new(wordReader)
	if err := w.readPart(archive.File[at]); err != nil {
		return nil, err
	}
	for _, part := range archive.File {
		if sidePart.MatchString(part.Name) {
			if err := w.readPart(part); err != nil {
				return nil, err
			}
		}
	}
	if w.textBytes == 0 && w.hasPictures {
		return nil, errScanned
	}
	return append(w.pages, w.page.String()), nil
}

// sidePart names the text that Word keeps apart from the body.
var sidePart = regexp.MustCompile(`^word/(footnotes|endnotes|comments|header\d*|footer\d*)\.xml$`)

func (w *wordReader) readPart(part *zip.File) error {
	if part.UncompressedSize64 > maxMarkupBytes-w.markupBytes {
		return errTooLong
	}
	w.markupBytes += part.UncompressedSize64
	markup, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = markup.Close() }()
	return w.read(xml.NewDecoder(markup))
}

type wordReader struct {
	pages               []string
	page                strings.Builder
	textBytes           int
	markupBytes         uint64
	inText, hasPictures bool
}

func (w *wordReader) read(markup *xml.Decoder) error {
	for w.textBytes <= maxTextBytes && len(w.pages) < MaxPages {
		token, err := markup.Token()
		switch t := token.(type) {
		case xml.StartElement:
			w.start(t)
			// A fallback repeats the text box before it for older programs.
			if t.Name.Local == "Fallback" || t.Name.Local == "moveFrom" {
				err = markup.Skip()
			}
		case xml.EndElement:
			w.inText = false
			if t.Name.Local == "p" {
				w.page.WriteByte('\n')
			}
		case xml.CharData:
			if w.inText {
				w.page.Write(t)
				w.textBytes += len(t)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return damaged(err)
		}
	}
	return errTooLong
}

func (w *wordReader) start(element xml.StartElement) {
	has := func(name string, values ...string) bool {
		return slices.ContainsFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name && slices.Contains(values, a.Value) })
	}
	switch name := element.Name.Local; {
	case name == "t":
		w.inText = true
	case name == "lastRenderedPageBreak", name == "br" && has("type", "page"), name == "pageBreakBefore" && !has("val", "0", "false"):
		// Word marks one break in several of these ways.
		if strings.TrimSpace(w.page.String()) != "" {
			w.pages = append(w.pages, w.page.String())
			w.page.Reset()
		}
	case name == "br", name == "cr":
		w.page.WriteByte('\n')
	case name == "drawing", name == "pict":
		w.hasPictures = true
	case name == "tab":
		w.page.WriteByte(' ')
	case name == "noBreakHyphen":
		w.page.WriteByte('-')
	}
}
