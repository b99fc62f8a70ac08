package gql

import (
	"slices"
	"strings"
	"testing"
)

func TestFields(t *testing.T) {
	for document, want := range map[string]string{
		`{ me { name } }`: "Query/me",
		`query One($f: F = {a: 1}) { first: user(filter: {id: 1}) { posts { id } } tags @client }`:        "Query/user",
		"fragment F on User { name }\nmutation { add(a: \"}\") { ...F } drop }":                           "Mutation/add Mutation/drop",
		"type User { id: ID }\ntype Query {\n\"\"\"\nsee: this\n\"\"\"\n Users(n: Int): [user!]\n a: B }": "Query/Users Query/a",
		`schema { query: Query } extend type Mutation { go: Boolean @auth(role: ADMIN) }`:                 "Mutation/go",
	} {
		var got []string
		for _, field := range Fields(document) {
			got = append(got, field.Procedure())
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v, want %s", document, got, want)
		}
	}
}

func TestProseIsNoDocument(t *testing.T) {
	for _, text := range []string{"query {} failed", "query failed: {error}", "select {a} from query", "mutation of {0}"} {
		if IsDocument(text) {
			t.Errorf("%q counts as a document", text)
		}
	}
}

func FuzzFields(f *testing.F) {
	f.Add("query A { b: c(d: {e: 1}) @client } type Query { f: G }")
	f.Fuzz(func(t *testing.T, document string) {
		for _, field := range Fields(document) {
			if !IsRoot(field.Root) || !strings.HasPrefix(document[field.Offset:], field.Name) {
				t.Errorf("%+v is not in the document", field)
			}
		}
	})
}
