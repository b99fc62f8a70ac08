package accuracy

import (
	"strings"
	"testing"
)

const truth = "a.go\t3\t2\tOpen\tstatic\tb.go\t10\t12\tOpen\n" +
	"a.go\t4\t2\tOpen\tstatic\tb.go\t10\t12\tOpen\r\n" +
	"a.go\t5\t2\tClose\texternal\t\t0\t0\t\n" +
	"a.go\t6\t2\tRead\tunknown\t\t0\t0\t\n" +
	"a.go\t9\t0\tInit\tstatic\tb.go\t20\t20\tInit\n"

func TestScore(t *testing.T) {
	sites, err := readTruth(strings.NewReader(truth))
	if err != nil {
		t.Fatal(err)
	}
	caller, top := place{"a.go", 2, 7, "run"}, place{"a.go", 1, 9, "a"}
	open := place{"b.go", 12, 15, "Open"}
	for name, c := range map[string]struct {
		edges []edge
		want  string
	}{
		"an overload covers both sites, once": {[]edge{{caller, open, false}, {caller, open, false}}, "precision 1.000 recall 0.500 (right 1, wrong 0, not judged 0, wanted 2)"},
		"a namesake is wrong":                 {[]edge{{caller, place{"c.go", 10, 12, "Open"}, false}}, "precision 0.000 recall 0.000 (right 0, wrong 1, not judged 0, wanted 2)"},
		"an outside call has no edge":         {[]edge{{caller, place{"b.go", 1, 2, "Close"}, false}, {caller, open, false}}, "precision 0.500 recall 0.500 (right 1, wrong 1, not judged 0, wanted 2)"},
		"an unknown call is not judged":       {[]edge{{caller, place{"b.go", 1, 2, "Read"}, false}}, "precision 0.000 recall 0.000 (right 0, wrong 0, not judged 1, wanted 2)"},
		"a file covers only its top level":    {[]edge{{top, open, true}, {top, place{"b.go", 20, 22, "Init"}, true}}, "precision 1.000 recall 0.500 (right 2, wrong 0, not judged 0, wanted 2)"},
	} {
		if got := score(sites, c.edges).String(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestBadTruthNamesItsLine(t *testing.T) {
	for _, row := range []string{"a.go\t3\n", "a.go\tx\t2\tOpen\tstatic\tb.go\t1\t1\tOpen\n", "a.go\t3\t2\tOpen\tmaybe\tb.go\t1\t1\tOpen\n"} {
		if _, err := readTruth(strings.NewReader(truth + row)); err == nil || !strings.HasPrefix(err.Error(), "line 6:") {
			t.Errorf("%q gave %v", row, err)
		}
	}
}
