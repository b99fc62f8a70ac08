package lex

import (
	"fmt"
	"strings"
	"testing"
)

func meaning(language, source string) string {
	var text strings.Builder
	for _, t := range For(language).Meaning(For(language).Tokens(source)) {
		fmt.Fprint(&text, t.Indent, t.Quote, t.Text, " ")
	}
	return text.String()
}

func TestLayoutHasNoMeaning(t *testing.T) {
	for _, c := range [][3]string{
		{"python", "def f(a,b = 1):\n  return g(a,'x')\n", "def f(\n    a,  # first\n    b=1,\n):\n    \"\"\"Doc.\"\"\"\n\n    return g(\n        a, \"x\",\n    )\n"},
		{"python", "x = a + \\\n  b\nif a and b:\n  y = 'it\\'s'", "x = (\n    a + b\n)\nif (\n    a\n    and b\n):\n    y = \"it's\"\n"},
		{"python", "from a import b\nf(a)", "from a import (\n    b,\n)\nf(\n    a,\n)"},
		{"typescript", "const f = x => <A b='c'/>\nf({a: 1})", "const f = (x) => (\n  <A b=\"c\" />\n);\n/* why */\nf({\n  a: 1,\n});"},
		{"go", "func f(a int, b int) { g(a); g(b) }", "func f(\n\ta int, // first\n\tb int,\n) {\n\tg(a)\n\tg(b)\n}"},
		{"rust", "fn f<'a>(a: &'a str) { g('x') }", "fn f<'a>(\n    a: &'a str, // it's\n) {\n    g('x')\n}"},
		{"ruby", "f 'a', :b", "# why\nf \"a\",\n  :b"},
	} {
		if before, after := meaning(c[0], c[1]), meaning(c[0], c[2]); before != after {
			t.Errorf("%s differs:\n%s\n%s", c[0], before, after)
		}
	}
}

func TestWhatOnlyLooksLikeLayoutHasMeaning(t *testing.T) {
	for _, c := range [][3]string{
		{"python", "if a:\n  b()\n  c()", "if a:\n  b()\nc()"},
		{"python", "x = (a)", "x = (a,)"},
		{"python", "x[a]", "x[a,]"},
		{"python", "x = (a + b) * c", "x = a + b * c"},
		{"python", "x = not (a or b)", "x = not a or b"},
		{"python", "x = a == (b or c)", "x = a == b or c"},
		{"python", "x = 'a # b'", "x = 'a # c'"},
		{"python", "x = 'a b'", "x = 'a  b'"},
		{"python", "f((a, b))", "f(a, b)"},
		{"python", "x = f", "x = f()"},
		{"javascript", "x = /a\\//.test(b)", "x = /a\\//.test(c)"},
		{"javascript", "x = <a>http://a</a>", "x = <a>http://b</a>"},
		{"javascript", "x = `\n// a\n`", "x = `\n// b\n`"},
		{"go", "x := `\\` + a // `", "x := `\\` + b // `"},
		{"c", "while (a) b();", "while (a); b();"},
		{"rust", "{ a }", "{ a; }"},
		{"java", "f('a')", "f(\"a\")"},
		{"ruby", "x = <<~T\n  # a\nT\n", "x = <<~T\n  # b\nT\n"},
		{"ruby", "'#{a}'", "\"#{a}\""},
		{"php", "#[A]\nclass B {}", "#[C]\nclass B {}"},
	} {
		if meaning(c[0], c[1]) == meaning(c[0], c[2]) {
			t.Errorf("%s: %q is taken for %q", c[0], c[1], c[2])
		}
	}
}

func FuzzTokens(f *testing.F) {
	f.Add("def f(a,):\n  r'''x\n")
	f.Add("x = <<~A + /a/ :b `c` '\n\nA")
	f.Add("),<<<'A")
	f.Fuzz(func(t *testing.T, source string) {
		lines := int32(strings.Count(source, "\n") + 1)
		for language, syntax := range syntaxes {
			line := int32(1)
			for _, token := range syntax.Meaning(syntax.Tokens(source)) {
				if token.Line < line || token.Line > lines {
					t.Fatalf("%s: %q is on line %d, after line %d of %d", language, token.Text, token.Line, line, lines)
				}
				line = token.Line
			}
		}
	})
}
