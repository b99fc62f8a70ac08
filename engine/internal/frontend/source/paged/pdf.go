package paged

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/ledongthuc/pdf"
)

const (
	maxFormDepth = 4
	// A step to the right of this many thousandths of the font's size is a space between words.
	wordGap = 180
	// jump stands for a move along a line, which is a space only on a page that prints none.
	jump = "\x00"
	// wideGap stands for a move that is a space on any page.
	wideGap = "\x01"
)

func pdfPages(data []byte) (pages []string, err error) {
	// The library panics on what it cannot parse.
	defer func() {
		if cause := recover(); cause != nil {
			pages, err = nil, damaged(cause)
		}
	}()
	data = withoutPadding(data)
	// PDF 2.0 stores text as 1.7 does, but the library refuses its header.
	if rest, isNew := bytes.CutPrefix(data, []byte("%PDF-2.0")); isNew {
		data = append([]byte("%PDF-1.7"), rest...)
	}
	document, err := pdf.NewReader(bytes.NewReader(data), int64(len(data)))
	switch {
	case err != nil && bytes.Contains(data, []byte("/Encrypt")):
		return nil, errEncrypted
	case err != nil:
		return nil, damaged(err)
	case document.NumPage() < 1:
		return nil, damaged("it has no pages")
	case document.NumPage() > MaxPages:
		return nil, errTooLong
	}
	r := pdfReader{fonts: map[string]*pdfFont{}}
	for number := range document.NumPage() {
		pages = append(pages, r.page(document.Page(number+1)))
	}
	switch {
	case r.textBytes > maxTextBytes:
		return nil, errTooLong
	case slices.ContainsFunc(pages, func(page string) bool { return page != "" }):
		return pages, nil
	case r.textBytes > 0:
		return nil, errors.New("its fonts do not say which letters they show")
	case r.hasImages:
		return nil, errScanned
	}
	return nil, nil
}

// withoutPadding drops the bytes around a file, which downloads and scanners leave and viewers pass over.
func withoutPadding(data []byte) []byte {
	const mostBytes = 1024
	if start := bytes.Index(data, []byte("%PDF-")); start > 0 && start <= mostBytes {
		data = data[start:]
	}
	// More than that after the last end mark is a later part that was cut short.
	data = bytes.TrimRight(data, "\x00")
	if end := bytes.LastIndex(data, []byte("%%EOF")); end >= 0 && len(data)-end <= mostBytes {
		data = data[:end+len("%%EOF")]
	}
	return data
}

// pdfReader follows the operators that show text. The library's own plain text runs words and lines together.
type pdfReader struct {
	fonts     map[string]*pdfFont
	textBytes int
	hasImages bool

	text strings.Builder
	font *pdfFont
	// x and y are where the text line starts, scale is that of the text matrix, and size that of the font.
	x, y, scale, size float64
	// shownX and shownY are where the last text started, and letters is how long it was.
	shownX, shownY float64
	letters        int
}

// pdfFont remembers what each code means, which the library works out anew every time.
type pdfFont struct {
	encoding  pdf.TextEncoding
	codeBytes int
	known     map[string]string
}

// page is empty if most of its characters are unknown.
func (r *pdfReader) page(page pdf.Page) string {
	r.text.Reset()
	r.follow(page.V.Key("Contents"), page.Resources(), 0)
	text, gap := r.text.String(), " "
	const lettersPerSpace = 12
	if strings.Count(text, " ")*lettersPerSpace > len(text)-strings.Count(text, jump) {
		gap = ""
	}
	text = strings.NewReplacer(jump, gap, wideGap, " ").Replace(text)
	unknown := len(text) - len(strings.Join(strings.FieldsFunc(text, isUnreadable), ""))
	if strings.TrimSpace(text) == "" || unknown > len(text)/2 {
		return ""
	}
	return text
}

func (r *pdfReader) follow(content, resources pdf.Value, depth int) {
	if content.IsNull() || depth > maxFormDepth || r.textBytes > maxTextBytes {
		return
	}
	fonts := map[string]*pdfFont{}
	pdf.Interpret(content, func(stack *pdf.Stack, operator string) {
		// The operands are counted from the last.
		var operands [6]pdf.Value
		for i := 0; stack.Len() > 0; i++ {
			if operand := stack.Pop(); i < len(operands) {
				operands[i] = operand
			}
		}
		switch operator {
		case "BT":
			r.x, r.y, r.scale = 0, 0, 1
		case "Tf":
			name := operands[1].Name()
			if fonts[name] == nil {
				fonts[name] = r.fontOf(resources.Key("Font").Key(name))
			}
			r.font, r.size = fonts[name], operands[0].Float64()
		case "Td", "TD":
			r.x += operands[1].Float64() * r.scale
			r.y += operands[0].Float64() * r.scale
		case "Tm":
			r.x, r.y = operands[1].Float64(), operands[0].Float64()
			r.scale = math.Hypot(operands[5].Float64(), operands[4].Float64())
		case "cm":
			r.text.WriteString(jump)
		case "T*", "'", `"`:
			r.text.WriteByte('\n')
			r.show(operands[0])
		case "Tj", "TJ":
			r.show(operands[0])
		case "Do":
			r.draw(resources.Key("XObject").Key(operands[0].Name()), resources, depth)
		}
	})
}

func (r *pdfReader) draw(object, resources pdf.Value, depth int) {
	if object.Key("Subtype").Name() != "Form" {
		r.hasImages = true
		return
	}
	if own := object.Key("Resources"); !own.IsNull() {
		resources = own
	}
	if !resources.Key("Font").IsNull() || !resources.Key("XObject").IsNull() {
		r.follow(object, resources, depth+1)
	}
}

func (r *pdfReader) fontOf(dictionary pdf.Value) *pdfFont {
	key := dictionary.String()
	if r.fonts[key] == nil {
		r.fonts[key] = &pdfFont{encoding: (&pdf.Font{V: dictionary}).Encoder(), codeBytes: 1, known: joinedLetters(dictionary)}
		if dictionary.Key("Subtype").Name() == "Type0" {
			r.fonts[key].codeBytes = 2
		}
	}
	return r.fonts[key]
}

// joinedLetters spells the ligatures that a font names by their parts, as f_i, which the library does not know.
func joinedLetters(font pdf.Value) map[string]string {
	letters, code := map[string]string{}, int64(0)
	differences := font.Key("Encoding").Key("Differences")
	for i := range differences.Len() {
		entry := differences.Index(i)
		if entry.Kind() == pdf.Integer {
			code = entry.Int64()
			continue
		}
		name, _, _ := strings.Cut(entry.Name(), ".")
		if parts := strings.Split(name, "_"); len(parts) > 1 && len(name) == 2*len(parts)-1 {
			letters[string([]byte{byte(code)})] = strings.Join(parts, "")
		}
		code++
	}
	return letters
}

// show takes a string, or an array of strings and the steps between them.
func (r *pdfReader) show(operand pdf.Value) {
	if r.font == nil || r.textBytes > maxTextBytes {
		return
	}
	r.separate()
	r.write(operand.RawString())
	for i := range operand.Len() {
		if operand.Index(i).Float64() < -wordGap {
			r.text.WriteString(wideGap)
		}
		r.write(operand.Index(i).RawString())
	}
}

// separate marks how the place has moved since the last text. No letter is wider than the font's size.
func (r *pdfReader) separate() {
	size := math.Abs(r.size * r.scale)
	switch {
	case r.x == r.shownX && r.y == r.shownY:
		return
	case math.Abs(r.y-r.shownY) > size/2:
		r.text.WriteByte('\n')
	case r.x < r.shownX || r.x-r.shownX > size*(0.6*float64(r.letters)+0.6):
		r.text.WriteString(wideGap)
	default:
		r.text.WriteString(jump)
	}
	r.shownX, r.shownY, r.letters = r.x, r.y, 0
}

func (r *pdfReader) write(codes string) {
	for f := r.font; len(codes) >= f.codeBytes; codes = codes[f.codeBytes:] {
		code := codes[:f.codeBytes]
		letter, known := f.known[code]
		if !known {
			letter = f.encoding.Decode(code)
			if strings.ContainsFunc(letter, isUnreadable) {
				letter = "\uFFFD"
			}
			f.known[code] = letter
		}
		r.text.WriteString(letter)
		r.letters++
		r.textBytes += len(letter)
	}
}
