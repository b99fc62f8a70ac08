package sql

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	sitter "github.com/smacker/go-tree-sitter/sql"
	"pgregory.net/rapid"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
)

func TestFixtures(t *testing.T) { enginetest.Run(t, "testdata/*.txtar", Language, Procedural, MyBatis) }

func FuzzMyBatis(f *testing.F) { enginetest.Fuzz(f, "testdata/mybatis.txtar", MyBatis) }

func FuzzSQL(f *testing.F) { enginetest.Fuzz(f, "testdata/*.txtar", Language) }

func TestRepetitionEndsWithFactsOfLinearSize(t *testing.T) {
	pieces := []string{"(", "[", "a(", "a.", "as $$", "$a", "create table a (;", "begin ", "from a, ", "create table a (b ", "create function a as ", "\nprocedure a is ", "alter table a add "}
	enginetest.Repeat(t, Language, pieces, [][2]string{{"", ""}, {"create package a as ", " end;"}})
}

func TestDefinitionsAgreeWithTheGrammar(t *testing.T) {
	grammar := syntax.NewGrammar(sitter.GetLanguage)
	statement := rapid.SampledFrom([]string{
		"CREATE TABLE t%d (\n  id INT PRIMARY KEY,\n  price DECIMAL(8, 2)\n    NOT NULL,\n  UNIQUE (id)\n);",
		"create table if not exists shop.t%d (note text default 'a, b');",
		"CREATE VIEW v%d AS\n  SELECT count(id)\n  FROM t0;",
		"CREATE MATERIALIZED VIEW v%d AS SELECT 1;",
		"CREATE TYPE e%d AS ENUM ('a', 'b');",
		"CREATE FUNCTION f%d(a int) RETURNS int AS $$\n  SELECT 1;\n$$ LANGUAGE sql;",
		"ALTER TABLE t0 ADD COLUMN c%d INT;",
		"CREATE INDEX i%d ON t0 (id);",
		"INSERT INTO t0 VALUES (%d);",
		"-- CREATE TABLE t%d (id INT);",
	})
	rapid.Check(t, func(t *rapid.T) {
		var source strings.Builder
		for i, format := range rapid.SliceOfN(statement, 1, 8).Draw(t, "statements") {
			fmt.Fprintf(&source, format+"\n", i)
		}
		root, err := grammar.Parse(source.String())
		if err != nil {
			t.Fatal(err)
		}
		var want, got []string
		for n := range root.Descendants() {
			name := n.Field("name")
			if strings.HasPrefix(n.Kind(), "create_") && n.Kind() != "create_index" && n.Kind() != "create_query" {
				name = n.Find("object_reference").Field("name")
			} else if n.Kind() != "column_definition" {
				continue
			}
			want = append(want, fmt.Sprint(name.Text(), " ", n.Line(), n.EndLine()))
		}
		f, err := Language.Facts("a.sql", source.String())
		for i := 1; err == nil && i < len(f.Defs); i++ {
			got = append(got, fmt.Sprint(f.Defs[i].Name, " ", f.Details[i].StartLine, f.Details[i].EndLine))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("found %q, not %q (%v), in\n%s", got, want, err, &source)
		}
	})
}

func TestHalfTyped(t *testing.T) {
	enginetest.HalfTyped(t, "testdata/*.txtar", []string{".sql", ".pkb"}, 30, Language, Procedural)
}
