package paged

import (
	"bytes"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source/paged/pagedtest"
)

func TestText(t *testing.T) {
	two := pagedtest.PDF("", pagedtest.Lines("first line of it", "caf\\351 au lait"), "", pagedtest.Lines("third page of it"))
	for _, test := range []struct {
		name string
		data []byte
		want string
	}{
		{"pages.PDF", two, "first line of it\ncafé au lait\n\f\fthird page of it\n"},
		{"new.pdf", bytes.Replace(two, []byte("1.4"), []byte("2.0"), 1), "first line of it\ncafé au lait\n\f\fthird page of it\n"},
		{"padded.pdf", []byte("\r\n" + string(two) + strings.Repeat("\x00", 2000)), "first line of it\ncafé au lait\n\f\fthird page of it\n"},
		{"notes.docx", pagedtest.Word(t, "<w:p><w:t>body</w:t></w:p>", "one", "two"), "body\none\ntwo\n"},
		{"steps.pdf", pagedtest.PDF("", "BT /F 10 Tf [(k)20(er)-15(ned)-330(words)] TJ 60 0 Td (apart) Tj ET"), "kerned words apart\n"},
		{"glyphs.pdf", pagedtest.PDF("", "BT /F 10 Tf (a) Tj 5 0 Td (n) Tj 5 0 Td ( ) Tj 3 0 Td (o) Tj 5 0 Td (x) Tj 90 0 Td (y) Tj ET"), "an ox y\n"},
		{"ligatures.pdf", pagedtest.PDF("", `BT /L 10 Tf (\001le-wa\002e) Tj ET`), "file-waffle\n"},
		{"drawing.pdf", pagedtest.PDF("", "0 0 m 9 9 l S"), ""},
		{"a.docx", pagedtest.Word(t, `<w:p><w:r><w:t>char</w:t></w:r><w:r><w:t>ge</w:t><w:tab/><w:t>it</w:t><w:delText>not</w:delText></w:r></w:p>`+
			`<w:p><w:r><w:br w:type="page"/></w:r></w:p><w:p><w:r><w:lastRenderedPageBreak/><w:t>ﬁne &amp; well</w:t></w:r></w:p>`), "charge it\n\ffine & well\n"},
	} {
		if got, err := Text(test.name, test.data); got != test.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}

func TestUnreadDocumentsSayWhy(t *testing.T) {
	whole := pagedtest.PDF("", pagedtest.Lines("text"))
	for _, test := range []struct {
		name string
		data []byte
		want string
	}{
		{"scan.pdf", pagedtest.PDF("", "/I Do"), "as a scan"},
		{"scan.docx", pagedtest.Word(t, "<w:p><w:drawing/></w:p>"), "as a scan"},
		{"locked.pdf", pagedtest.PDF("/Encrypt <</Filter /Standard /V 5 /R 6>>", pagedtest.Lines("text")), "encrypted"},
		{"cut.pdf", whole[:len(whole)/2], "damaged"},
		{"empty.pdf", nil, "damaged"},
		{"pointer.pdf", []byte("version https://git-lfs.github.com/spec/v1\n"), "LFS"},
		{"long.pdf", pagedtest.PDF("", make([]string, MaxPages+1)...), "over 5000 pages"},
		{"locked.docx", []byte("\xd0\xcf\x11\xe0E\x00n\x00c\x00r\x00y\x00p\x00t\x00"), "encrypted"},
		{"old.doc", []byte("\xd0\xcf\x11\xe0"), "save it as .docx"},
		{"cut.docx", pagedtest.Word(t, "<w:p>"), "damaged"},
		{"long.docx", pagedtest.Word(t, "<w:t>"+strings.Repeat("a", maxTextBytes+1)+"</w:t>"), "8 MiB"},
	} {
		if _, err := Text(test.name, test.data); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.name, err, test.want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(pagedtest.Lines("a b"), "<w:p><w:t>a</w:t></w:p>")
	f.Fuzz(func(t *testing.T, content, body string) {
		for name, data := range map[string][]byte{"a.pdf": pagedtest.PDF("", content), "a.docx": pagedtest.Word(t, body)} {
			if text, _ := Text(name, data); strings.ContainsFunc(text, isUnreadable) {
				t.Errorf("%s gives %q", name, text)
			}
		}
	})
}
