package localize

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestTracesOfEachRuntimeStartWithTheInnermostFrame(t *testing.T) {
	for runtime, test := range map[string]struct{ text, want string }{
		"python":  {"  File \"C:\\my env\\a.py\", line 1, in outer\n    inner()\n  File \"/x/b.py\", line 2, in inner", "[{x/b.py 2 inner} {C:/my env/a.py 1 outer}]"},
		"ipython": {"~/a.py in outer(x)\n--> 5 inner()\nFile ~/b.py:2, in B.inner(self)", "[{~/b.py 2 B.inner} {~/a.py 0 outer}]"},
		"pytest":  {"t/a.py:1: in outer\n    inner()\nb.py:2: ValueError", "[{b.py 2 } {t/a.py 1 outer}]"},
		"jvm":     {"\tat a.b.C.inner(C.java:2)\n\tat app//a.D$1.outer(D.kt:1)", "[{a/b/C.java 2 a.b.C.inner} {a/D.kt 1 a.D$1.outer}]"},
		"dotnet":  {"   at A.B.Inner(Int32 x) in C:\\s\\B.cs:line 2\n   at A.C.Outer()", "[{C:/s/B.cs 2 A.B.Inner} { 0 A.C.Outer}]"},
		"node":    {"    at B.inner (/s/b.ts:2:9)\n    at async outer (file:///s/a.js:1:3)\n    at /s/c.js:7:1", "[{s/b.ts 2 B.inner} {file:///s/a.js 1 outer} {s/c.js 7 }]"},
		"go":      {"a/b.(*B).inner(0x1)\n\t/s/b.go:2 +0x1d\nmain.outer()\n\t/s/a.go:1 +0x2", "[{s/b.go 2 a/b.(*B).inner} {s/a.go 1 main.outer}]"},
		"ruby":    {"b.rb:2:in `inner'\n\tfrom a.rb:1:in 'block in A#outer'", "[{b.rb 2 inner} {a.rb 1 A#outer}]"},
		"php":     {"#0 /s/B.php(2): A->inner()\n#1 /s/A.php(1): outer()", "[{s/B.php 2 } {s/A.php 1 }]"},
		"gdb":     {"#0  inner (x=1) at b.c:2\n#1  0x55 in outer () at a.c:1", "[{b.c 2 inner} {a.c 1 outer}]"},
	} {
		if got := fmt.Sprint(ParseReport("A crash\n" + test.text).Traces); got != "["+test.want+"]" {
			t.Errorf("%s: got %s, want [%s]", runtime, got, test.want)
		}
	}
}

const sample = `Totals are wrong
<!-- Please say
what happened -->
### Describe the bug
- [x] I searched the issues
It prints "no such cart here" since https://example.com/o/r/blob/main/shop/cart.py#L12
` + "```" + `
add the cart
` + "```" + `
total = cart.sum()
ValueError: the total is negative
numpy: 1.24.2
pandas==2.0
scipy      1.9
`

func TestEvidenceIsSortedByKind(t *testing.T) {
	for _, text := range []string{sample, "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n")} {
		r := ParseReport(text)
		got := []any{r.Title, r.Prose, r.Code, r.Messages, r.Places[0]}
		want := []any{
			"Totals are wrong",
			[]string{`It prints "no such cart here" since  /shop/cart.py#L12`, "ValueError: the total is negative"},
			[]string{"add the cart", "total = cart.sum()"},
			[]string{"no such cart here", "the total is negative"},
			Frame{Path: "shop/cart.py", Line: 12},
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestABareTraceTakesItsMessageAsTitle(t *testing.T) {
	log := "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n" + strings.Repeat("    noise()\n", MaxReportBytes) + "KeyError: no cart"
	if got := ParseReport(log).Title; got != "no cart" {
		t.Errorf("the title is %q", got)
	}
}

func TestEveryClueHasAFittedWeight(t *testing.T) {
	if len(clueNames) != int(ClueCount) || Fitted().String() != strings.ReplaceAll(weightsFile, "\r", "") {
		t.Errorf("weights.tsv does not list the clues; fit them again:\n%s", Fitted())
	}
}

func FuzzParseReport(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if mentions := ParseReport(text).mentions(); len(mentions) > maxNames {
			t.Errorf("%d names", len(mentions))
		}
	})
}

func TestALoneMessageFindsItsFormat(t *testing.T) {
	words := ParseReport(`Error: required flag(s) "name" not set`).loneMessage()
	source := "// required flag(s) not set\nErrorf(`required flag(s) \"%s\" not set`)\nprint('not set: required flag(s)')\n"
	if got := fmt.Sprint(linesThatPrint(source, words)); got != "[2]" {
		t.Errorf("lines %s for %q", got, words)
	}
}

func TestNamesAreFoundInTextWithoutSpaces(t *testing.T) {
	var got []string
	for _, m := range ParseReport("退款失败\n调用compute_refund时出错，Order.saveを呼ぶ").mentions() {
		if m.clue == namedInProse {
			got = append(got, m.name)
		}
	}
	if want := "compute_refund Order save"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
