package tools

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// testdata/notes-format-2.db was written by the release that had format 2, and must never be rewritten.
// It has the notes of three folders without git: one, a subfolder of it, and another that the first is linked to.
func TestNotesOfFormat2OpenWhole(t *testing.T) {
	b := newBench(t)
	b.write("go.mod", []byte("module shop\n"))
	b.write("c.py", []byte("import requests\ndef call():\n    requests.get(\"http://billing/pay\")\ndef helper():\n    pass\n"))
	b.write("admin/a.py", []byte("def audit_log():\n    return 1\n"))
	b.write("../billing/s.py", []byte("from flask import Flask\napp=Flask(\"a\")\n@app.route(\"/pay\")\ndef pay(): pass\n"))
	for _, folder := range []string{"", "/admin", "/../billing"} {
		b.mustCall(`index_repository {"repo_path":"$ROOT` + folder + `"}`)
	}
	data := os.Getenv("CBM_DATA_DIR")
	enginetest.WriteFiles(t, data, map[string]string{"notes.db": string(enginetest.Must(os.ReadFile(filepath.Join("testdata", "notes-format-2.db"))))})
	rekey(t, filepath.Join(data, "notes.db"), map[string]string{
		"web-7792bc25f09fe099": b.root, "admin-a33176634efd2ca9": filepath.Join(b.root, "admin"), "billing-bd2982544cb9e231": filepath.Join(b.root, "..", "billing"),
	})

	for _, step := range [][]string{
		{`memories {"format":"json"}`, `"id":1,"title":"Retries","status":"current"`, `"created_at":"2026-12-31T10:53:05Z"`, "Never retry call()."},
		{`manage_adr`, "# Web\n\nCents only, café.\n"},
		{`query_graph {"query":"MATCH (a)-[r:CALLS]->(b) RETURN a.name + b.name + toString(r.observed_count)"}`, "callhelper7"},
		{`query_graph {"query":"MATCH (a)-[r:CROSS_HTTP_CALLS]->() RETURN a.name + r.target_project"}`, "callbilling"},
		{`memories {"project":"billing"}`, "total: 1", "id: 3", "Idempotent."},
		{`memories {"project":"admin"}`, "total: 2", "admin.a.audit_log a.py:1 current", "../c.py", "outside"},
		{`memories`, "total: 2", "shop.admin.a.audit_log admin/a.py:1 current"},
		{`manage_adr`, "# Web\n\nCents only, café.\n\n# Admin\n"},
		{`manage_adr {"version":2}`, "content:\n# Admin"},
	} {
		got := b.mustCall(step[0])
		for _, want := range step[1:] {
			if !strings.Contains(got+"\n", want) {
				t.Errorf("%s lacks %q:\n%s", step[0], want, got)
			}
		}
	}
}

// rekey makes a file of format 2 one about other paths, as its keys are hashes of the paths that it was written for.
func rekey(t *testing.T, file string, rootOfKey map[string]string) {
	db := enginetest.Must(sql.Open("sqlite", file))
	defer db.Close()
	for key, root := range rootOfKey {
		for _, place := range []string{"memories project", "decisions project", "observations project", "links project", "links other"} {
			table, column, _ := strings.Cut(place, " ")
			enginetest.Must(db.Exec("UPDATE "+table+" SET "+column+" = ? WHERE "+column+" = ?", notes.PathKey(root), key))
		}
	}
}
