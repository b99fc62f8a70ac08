package tools

import (
	"fmt"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source/paged/pagedtest"
)

func (b *bench) expect(call string, parts ...string) string {
	b.Helper()
	text := b.call(call).Text
	for _, part := range parts {
		if absent, isAbsent := strings.CutPrefix(part, "!"); strings.Contains(text, absent) == isAbsent {
			b.Errorf("%s: want %q in:\n%s", call, part, text)
		}
	}
	return text
}

const mentionsCall = `query_graph {"query":"MATCH (a)-[:MENTIONS]->(b) RETURN a.file_path, a.name, b.name, b.file_path"}`

func TestDocumentsAreSearchedByPage(t *testing.T) {
	b := newBench(t)
	b.copyShop()
	token := "ghp_" + strings.Repeat("aB3dE5", 6)
	b.write("docs/rules.pdf", pagedtest.PDF("", pagedtest.Lines("An introduction to it"), "",
		pagedtest.Lines("Nobody calls chargeCard twice.", "Refunds take a fortnight to arrive.", "The key is "+token)))
	b.write("docs/plan.docx", pagedtest.Word(t, `<w:p><w:t>Intro</w:t><w:br w:type="page"/><w:t>Gift vouchers go through Service.Checkout.</w:t></w:p>`))
	b.write("docs/scan.pdf", pagedtest.PDF("", "/I Do"))

	b.expect(`search_code {"pattern":"fortnight"}`, "page 3", "docs/rules.pdf", "Refunds take a fortnight", "docs/scan.pdf")
	b.expect(`search_code {"pattern":"The key is"}`, "The key is", "!"+token)
	b.expect(`query_graph {"query":"MATCH (s:Section) RETURN s.text"}`, "The key is", "!"+token)
	b.expect(`recall {"query":"gift vouchers"}`, "results:\ndocs/plan.docx:2 page 2\n Gift vouchers", "docs/scan.pdf", "as a scan")
	b.expect(`recall {"query":"Refunds take a fortnight to arrive for everybody"}`, "results:\ndocs/rules.pdf:2-4 page 3")
	b.expect(mentionsCall, `docs/rules.pdf "page 3" chargeCard`, `docs/plan.docx "page 2" Checkout`)

	b.write("docs/rules.pdf", pagedtest.PDF("", pagedtest.Lines("Refunds take a week.")))
	b.expect(`search_code {"pattern":"Refunds take"}`, "page 1", "a week", "!fortnight")
}

func TestMediaAreLinkedFromTheirUsers(t *testing.T) {
	b := newBench(t)
	for _, file := range []string{"public/img/logo.png", "docs/tour.MP4", "a/twin.wav", "b/twin.wav", "remote.gif"} {
		b.write(file, []byte("\x00\x01"))
	}
	b.write("public/icon.svg", []byte("<svg id='drawn'/>"))
	b.write("README.md", []byte("# Shop\n\n![A tour](docs/tour.MP4)\n"))
	b.write("site.css", []byte(".a { background: url(/img/logo.png); }\n"))
	b.write("app.js", []byte("play('twin.wav');\nshow('https://example.com/remote.gif', 'late.jpg', './public/icon.svg');\n"))

	text := b.expect(mentionsCall, "site.css site logo.png public/img/logo.png", "app.js app icon.svg", "!twin", "!remote", "!late")
	if strings.Count(text, "docs/tour.MP4") != 1 {
		t.Errorf("want one link to the video:\n%s", text)
	}
	b.write("assets/late.jpg", []byte("\x00"))
	b.expect(mentionsCall, "app.js app late.jpg assets/late.jpg")
	b.expect(`search_code {"pattern":"drawn"}`, "public/icon.svg")
}

func TestTheExactNameComesFirstAndCodeBeforeSettings(t *testing.T) {
	b := newBench(t)
	b.write("pyproject.toml", []byte("[project.scripts]\nflask = \"flask.cli:main\"\n"))
	b.write("app.py", []byte("app = 1\n\nclass Flask:\n    def request(self): pass\n"+strings.Repeat("    other_words = many + more\n", 200)+
		"\nclass Request:\n    pass\n\nclass App:\n"+strings.Repeat("    filler = lines\n", 200)))
	for query, want := range map[string]string{"Flask": "app.Flask", "flask": "app.Flask", "Request": "app.Request", "request": "Flask.request", "App": "app.App"} {
		b.expect(fmt.Sprintf(`search_graph {"query":%q,"limit":1,"detail":"ids","format":"json"}`, query), want+`"]`)
	}
}

func TestAnOrientationFitsFourKilobytes(t *testing.T) {
	b := newBench(t)
	long := strings.Repeat("long", 12)
	b.write("README.md", []byte(strings.Repeat("Many words about it ", 500)))
	for i := range 40 {
		folder := fmt.Sprintf("%s%d/", long, i)
		b.write(folder+"README.md", []byte(strings.Repeat("More words about it ", 50)))
		b.write(folder+"schema.sql", fmt.Appendf(nil, "CREATE TABLE %s%d (id INT);\n", long, i))
		b.write(folder+"main.go", fmt.Appendf(nil, "package main\nimport \"net/http\"\nfunc main() { http.HandleFunc(\"/%s\", serve) }\nfunc serve() {}\n", folder))
	}
	if text := b.expect("get_architecture", "about:", "parts:", "entry_points:", "routes:", "tables:", "more"); len(text) > 4000 {
		t.Errorf("it has %d bytes", len(text))
	}
}
