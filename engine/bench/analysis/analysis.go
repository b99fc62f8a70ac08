// Package analysis times Cypher queries of several shapes, the parts of the graph that are computed on demand,
// and get_architecture, inside a server.
package analysis

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/bench/internal/session"
)

const repeats = 21

var queries = []struct{ title, text string }{
	{"one hop", "MATCH (a)-[:CALLS]->({name: $name}) RETURN a"},
	{"one hop, by WHERE", "MATCH (a)-[r:CALLS]->(b:Function|Method) WHERE b.name = $name RETURN a.qualified_name, r.line"},
	{"uncalled, by EXISTS", "MATCH (f:Function) WHERE NOT EXISTS { (f)<-[:CALLS]-() } RETURN f"},
	{"uncalled, by OPTIONAL MATCH", "MATCH (f:Function) OPTIONAL MATCH (c)-[:CALLS]->(f) WITH f, count(c) AS n WHERE n = 0 RETURN f"},
	{"uncalled with methods, by EXISTS", "MATCH (f:Function|Method) WHERE NOT (f)<-[:CALLS]-() AND NOT f.is_test RETURN f"},
	{"uncalled with methods, by OPTIONAL MATCH", "MATCH (f:Function|Method) OPTIONAL MATCH (c)-[:CALLS]->(f) WITH f, count(c) AS n WHERE n = 0 RETURN f"},
	{"ten most called", "MATCH ()-[:CALLS]->(f) RETURN f, count(*) AS n ORDER BY n DESC LIMIT 10"},
	{"all that reach it", "MATCH (a)-[:CALLS*]->({name: $name}) RETURN count(DISTINCT a)"},
	{"shortest paths to it", "MATCH p = shortestPath((a:Function)-[:CALLS*]->({name: $name})) RETURN max(length(p))"},
	{"a join on a property", "MATCH (a:Function), (b:Function) WHERE a.docstring = b.docstring AND a <> b RETURN count(*)"},
	{"recursive", "MATCH (f:Function {recursive: true}) RETURN count(f)"},
	{"FILE_CHANGES_WITH", "MATCH (:File)-[r:FILE_CHANGES_WITH]->() RETURN count(r)"},
	{"SIMILAR_TO", "MATCH ({name: $name})-[r:SIMILAR_TO]-() RETURN count(r)"},
	{"SEMANTICALLY_RELATED", "MATCH ({name: $name})-[r:SEMANTICALLY_RELATED]-() RETURN count(r)"},
}

// Command runs the benchmark.
func Command() *cobra.Command {
	return &cobra.Command{
		Use: "analysis ROOT FUNCTION", Short: "Time Cypher queries and the analyses that are computed on demand",
		Args: cobra.ExactArgs(2), RunE: session.Run(run),
	}
}

func run(s *session.Session, args []string) error {
	project, err := s.Index(args[0])
	if err != nil {
		return err
	}
	fmt.Println("call\tfirst ms\tmedian ms")
	for _, query := range queries {
		arguments := map[string]any{"project": project, "query": query.text, "params": map[string]any{"name": args[1]}}
		if err := measure(s, query.title, "query_graph", arguments); err != nil {
			return err
		}
	}
	for _, aspect := range []string{"overview", "cycles", "dead_code"} {
		if err := measure(s, aspect, "get_architecture", map[string]any{"project": project, "aspects": aspect}); err != nil {
			return err
		}
	}
	return nil
}

func measure(s *session.Session, title, tool string, arguments map[string]any) error {
	times := make([]float64, repeats+1)
	for i := range times {
		start := time.Now()
		if _, err := s.Call(tool, arguments); err != nil {
			return err
		}
		times[i] = time.Since(start).Seconds() * 1000
	}
	slices.Sort(times[1:])
	fmt.Printf("%s\t%.1f\t%.2f\n", title, times[0], times[1+repeats/2])
	return nil
}
