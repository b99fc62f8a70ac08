package extract

import (
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func TestMarks(t *testing.T) {
	for _, c := range []struct {
		path, source string
		want         graph.Flags
	}{
		{"db/schema.rb", "# This file is auto-generated from the database.", graph.Generated},
		{"api.md", "<!-- Do not edit. -->", graph.Generated},
		{"README.md", "Do not edit the pages by hand.", 0},
		{"app.min.js", "a", graph.Generated},
		{"app.js", strings.Repeat("a;", 2000), graph.Generated},
		{"ios/Pods/Kit/a.swift", "", graph.Vendored},
		{"cluster/pods/a.go", "", 0},
		{"3rdparty/a.c", "", graph.Vendored},
	} {
		if got := flagsOf(c.path, c.source); got != c.want {
			t.Errorf("%s is marked %v, not %v", c.path, got, c.want)
		}
	}
}
