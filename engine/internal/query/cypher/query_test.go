package cypher

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const cliqueSize = 50

// clique has functions f0, f1 and so on, each of which calls all that come after it. One lies in the overlay.
func clique(t testing.TB) Graph {
	units := make([]*graph.Unit, cliqueSize)
	id := func(i int) graph.ID { return graph.NamedID(graph.Function, fmt.Sprint(i)) }
	for i := range units {
		units[i] = &graph.Unit{Path: fmt.Sprintf("f%d.go", i), Nodes: []graph.Node{{
			ID: id(i), Label: graph.Function, Name: fmt.Sprint("f", i), Qualifier: "pkg", StartLine: 1, EndLine: 2,
			Props: graph.NewProps().Int("complexity", i).Texts("param_names", []string{"a, b", "c"}).Done(),
		}}}
		for j := i + 1; j < cliqueSize; j++ {
			units[i].Edges = append(units[i].Edges, graph.Edge{From: id(i), To: id(j), Type: graph.Calls, Evidence: graph.ByScope, Line: j})
		}
	}
	g, err := snapshot.New("demo", units...)
	if err != nil {
		t.Fatal(err)
	}
	return FromSnapshot(g.With(units[cliqueSize-2]), map[string]func(snapshot.NodeID) any{"recursive": func(snapshot.NodeID) any { return false }})
}

func TestSnapshotAnswers(t *testing.T) {
	g := clique(t)
	for query, want := range map[string][]Value{
		"MATCH ({name: 'f0'})-[:CALLS]->(b) RETURN count(*)":                                        {int64(49)},
		"MATCH (f:Function) WHERE f.complexity > 48 RETURN f.name, f.param_names, f.recursive":      {"f49", []Value{"a, b", "c"}, false},
		"MATCH (f {qualified_name: 'demo.pkg.f48'})-[r]->() RETURN type(r), r.line, r.strategy":     {"CALLS", int64(49), "language_rule"},
		"MATCH (f) WHERE f.file_path IN ['f3.go', 'f3.go', 'none.go'] RETURN collect(f.name)":       {[]Value{"f3"}},
		"MATCH ({name: 'f0'})-[:CALLS*]->(b) RETURN count(DISTINCT b)":                              {int64(49)},
		"MATCH p = ({name: 'f0'})-[:CALLS*]->({name: 'f4'}) RETURN count(p)":                        {int64(8)},
		"MATCH (f {name: 'f49'}) RETURN EXISTS { (f)<-[*]-({name: 'f0'}) }, EXISTS { (f)-[*]->() }": {true, false},
		"\uFEFFmatch (f:Function {name: \"f1\"}) // one\r\nreturn /* its */ f.name;":                {"f1"},
	} {
		result, err := execute(g, query, Options{MaxRows: 5})
		if err != nil || !reflect.DeepEqual(result.Rows, [][]Value{want}) || len(result.Warnings) > 0 {
			t.Errorf("%s: got %+v, %v; want %v", query, result, err, want)
		}
	}
}

func TestRowCapLeavesTheTotalTrue(t *testing.T) {
	result, err := execute(clique(t), "MATCH (f:Function) RETURN f.name ORDER BY f.complexity DESC", Options{MaxRows: 2})
	if err != nil || result.Total != cliqueSize || !reflect.DeepEqual(result.Rows, [][]Value{{"f49"}, {"f48"}}) {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestWarnings(t *testing.T) {
	g := clique(t)
	for query, want := range map[string]string{
		"MATCH (f:function) RETURN f":                        "no label function; did you mean Function?",
		"MATCH ()-[:CALS]->(f) RETURN f":                     "no relationship type CALS; did you mean CALLS?",
		"MATCH (f) RETURN f.complexty":                       "no property complexty; did you mean complexity?",
		"MATCH (f {nme: 'f1'}) RETURN f":                     "no property nme; did you mean name?",
		"MATCH (f) WHERE f.complexity > '10' RETURN f":       "complexity is an integer but is compared with a string",
		"MATCH (f) WHERE f.name = null RETURN f":             "write IS NULL",
		"MATCH (f) WHERE f.name =~ '^f' RETURN count(*)":     "matches the whole string",
		"MATCH ({name: 'f0'})-[*]->(f) RETURN DISTINCT f, 1": "paths longer than 2 hops",
	} {
		result, err := execute(g, query, Options{MaxHops: 2})
		if err != nil || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], want) {
			t.Errorf("%s: got %+v, %v; want a warning with %q", query, result, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	g := clique(t)
	for _, c := range []struct {
		query string
		fault Fault
		want  string
	}{
		{"MATCH (f)\n  SET f.x = 1", Unsupported, "line 2, column 3 (at `SET f.x = 1`): SET writes"},
		{"MATCH (f) RETURN f DELETE f", Unsupported, "read-only"},
		{"CALL db.labels()", Unsupported, "get_graph_schema"},
		{"RETURN 1; RETURN 2", Unsupported, "one statement"},
		{"MATCH (a)-->{1,3}(b) RETURN b", Unsupported, "*1..3"},
		{"RETURN apoc.text.join([], '')", Unsupported, "apoc.text.join()"},
		{"MATCH (f) RETURN f.name GROUP BY f.name", Invalid, "unexpected text after RETURN"},
		{"MATCH (f)", Invalid, "RETURN"},
		{"", Invalid, "expected MATCH"},
		{"RETURN ‘a’", Invalid, "typographic quote"},
		{"RETURN toLowr('A')", Invalid, "did you mean tolower()?"},
		{"MATCH (node) RETURN Node", Invalid, "did you mean node?"},
		{"RETURN $missing", Invalid, "$missing has no value"},
		{"MATCH (f:Class) WHERE f.name =~ '(' RETURN f", Invalid, "missing closing )"},
		{"RETURN " + strings.Repeat("(", 1000) + "1", OverLimit, "levels deep"},
		{"RETURN 1" + strings.Repeat(" ", maxQueryBytes), OverLimit, "longer than"},
		{"RETURN range(1, 9223372036854775807)", OverLimit, "memory limit of 1 MiB"},
		{"MATCH (a), (b), (c) RETURN collect([a, b, c])", OverLimit, "memory limit"},
		{"RETURN reduce(s = 'a', i IN range(1, 99) | s + s)", OverLimit, "memory limit"},
		{"RETURN reduce(l = [], i IN range(1, 99) | [l, l])", OverLimit, "memory limit"},
		{"RETURN reduce(l = [], i IN range(1, 999) | [l])", OverLimit, "levels deep"},
	} {
		_, err := execute(g, c.query, Options{MemoryBytes: 1 << 20})
		if fault, ok := errors.AsType[*Error](err); !ok || fault.Fault != c.fault || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60s: got %v, want fault %d with %q", c.query, err, c.fault, c.want)
		}
	}
}

func TestRunawayQueryStops(t *testing.T) {
	query, err := Parse("MATCH p = ()-[*]->() RETURN count(p)")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := query.Run(t.Context(), clique(t), Options{Timeout: time.Millisecond}); err == nil || !strings.Contains(err.Error(), "time limit of 1ms") {
		t.Errorf("got %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := query.Run(ctx, clique(t), Options{}); err == nil || !strings.Contains(err.Error(), "cancelled") {
		t.Errorf("got %v", err)
	}
}

func TestSortUnderALimitKeepsFewRows(t *testing.T) {
	result, err := execute(clique(t), "MATCH (a), (b), (c) RETURN a.name, c.name ORDER BY a.complexity + b.complexity - c.complexity DESC LIMIT 1", Options{MemoryBytes: 1 << 12})
	if err != nil || !reflect.DeepEqual(result.Rows, [][]Value{{"f49", "f0"}}) {
		t.Errorf("got %+v, %v", result, err)
	}
}

// FuzzQuery holds that any text gives a result or an *Error, and never a panic.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{
		"MATCH p = shortestPath((a:Function {name: 'f1'})-[r:CALLS|USAGE*0..3]-(b)) WHERE NOT (a)<--() RETURN p, r SKIP 1 LIMIT 2",
		"UNWIND [1, 2.5e1, 'a\\u00e9', null, {k: [0x1]}] AS x WITH DISTINCT x ORDER BY x DESC WHERE x IS NOT NULL RETURN collect(x)[0..1]",
		"MATCH (n) OPTIONAL MATCH (n)-[r]->(m) RETURN n {.name}, count(DISTINCT m) + 1, [(n)-->(o) WHERE o:A|B | o.`x y`] UNION RETURN 1",
		"RETURN CASE WHEN any(x IN range(1, 3) WHERE x ^ 2 % 2 = 0) THEN reduce(s = '', y IN split('a b', ' ') | s + y) END, EXISTS { MATCH (a) }",
		"RETURN date({year: 2020}) - duration({days: 1}), substring('abc', 1, 1) =~ '.', -toInteger('1') IN [$p]",
	} {
		f.Add(seed)
	}
	g := clique(f)
	f.Fuzz(func(t *testing.T, source string) {
		result, err := execute(g, source, Options{Timeout: 20 * time.Millisecond, MemoryBytes: 1 << 20, MaxRows: 1})
		if _, isFault := errors.AsType[*Error](err); isFault == (result != nil) {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}
