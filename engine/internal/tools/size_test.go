package tools

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func largeBench(t *testing.T) *bench {
	b := newBench(t)
	b.maxBytes = DefaultAnswerBytes
	var code strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&code, "def a_function_with_a_name_that_is_%s_%d(a):\n    return long(a)\n", strings.Repeat("very_", 30), i)
	}
	code.WriteString("def long(a):\n" + strings.Repeat("    a = a + '"+strings.Repeat("é", 100)+"'\n", 400))
	b.write("many.py", []byte(code.String()))
	return b
}

func TestDefaultAnswersFitAndSayHowToGetTheRest(t *testing.T) {
	b := largeBench(t)
	for i := range 30 {
		b.call(fmt.Sprintf(`remember {"title": "n%d", "text": "%s"}`, i, strings.Repeat("word ", 600)))
	}
	advice := regexp.MustCompile(`pass a higher (limit|max_rows)|Pass max_bytes=\d+`)
	for _, line := range []string{
		`memories {`, `symbols {`, `query_graph {"query": "MATCH (f:Function) RETURN f",`,
		`query_graph {"query": "MATCH (f:Function) RETURN collect(f.name)",`, `get_code_snippet {"qualified_name": "long",`,
	} {
		for _, format := range []string{"tree", "json"} {
			reply := b.call(line + `"format": "` + format + `"}`)
			if reply.Failed || len(reply.Text) > DefaultAnswerBytes || len(reply.Text) < DefaultAnswerBytes/3 || !advice.MatchString(reply.Text) {
				t.Errorf("%s in %s: %d bytes, ending in %s", line, format, len(reply.Text), reply.Text[max(0, len(reply.Text)-300):])
			}
		}
	}
}

func TestTheAdviceOfACutAnswerGivesAllOfIt(t *testing.T) {
	b := largeBench(t)
	size := regexp.MustCompile(`max_bytes=(\d+)`).FindStringSubmatch(b.call(`get_code_snippet {"qualified_name": "long"}`).Text)
	all := b.call(`get_code_snippet {"qualified_name": "long", "max_bytes": ` + size[1] + `}`).Text
	if lines := strings.Count(all, "a = a +"); lines != 400 || strings.Contains(all, "truncated") {
		t.Errorf("got %d of 400 lines", lines)
	}
}

func TestALimitOfTheCallersOwnIsKept(t *testing.T) {
	b := largeBench(t)
	for _, arguments := range []string{`RETURN f", "max_rows": 1000`, `RETURN f LIMIT 1000"`} {
		var answer struct{ Rows []any }
		err := json.Unmarshal([]byte(b.call(`query_graph {"format": "json", "query": "MATCH (f:Function) `+arguments+`}`).Text), &answer)
		if err != nil || len(answer.Rows) != 1000 {
			t.Errorf("%s: %d rows, %v", arguments, len(answer.Rows), err)
		}
	}
}

func TestPagingSkipsNothingWhenTheLimitIsLowered(t *testing.T) {
	text := largeBench(t).call(`symbols`).Text
	if want := fmt.Sprintf("pass offset=%d for", strings.Count(text, "a_function_with")); !strings.Contains(text, want) {
		t.Errorf("want %q in %s", want, text[len(text)-300:])
	}
}

func TestWholeTextIsLeftOutAndNeverCut(t *testing.T) {
	c := &call{maxBytes: 2000}
	text, err := c.cutToFit(newObject().set("diff", whole(strings.Repeat("+line\n", 1000))), 6000)
	if err != nil || strings.Contains(text, "+line") || !strings.Contains(text, "incomplete: diff") {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestACutAnswerGivesNoAdviceThatWouldMislead(t *testing.T) {
	b := largeBench(t)
	b.write("longer.py", []byte("def longer(a):\n"+strings.Repeat("    a = '"+strings.Repeat("x", 100)+"'\n", 600)))
	for line, misleading := range map[string]string{
		`get_code_snippet {"qualified_name": "longer"}`:                      "from line",
		`find_references {"symbol": "long", "rename_to": "short"}`:           "@@",
		`query_graph {"query": "MATCH (f:Function) RETURN collect(f.name)"}`: "was lowered",
	} {
		text := b.call(line).Text
		if len(text) > DefaultAnswerBytes || !strings.Contains(text, "max_bytes=") || strings.Contains(text, misleading) {
			t.Errorf("%s: %d bytes, ending in %s", line, len(text), text[max(0, len(text)-400):])
		}
	}
}

func TestAnErrorThatQuotesALongArgumentFits(t *testing.T) {
	reply := largeBench(t).call(`search_graph {"name_pattern": "(` + strings.Repeat("x", 2*DefaultAnswerBytes) + `"}`)
	if !reply.Failed || len(reply.Text) > DefaultAnswerBytes || !strings.Contains(reply.Text, "RE2") {
		t.Errorf("got %d bytes", len(reply.Text))
	}
}
