package engine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const callsPrivate = "import requests\ndef fetch():\n    requests.get('http://private/api/hidden')\n"
const servesHidden = "from flask import Flask\napp = Flask(__name__)\n@app.get('/api/hidden')\ndef hidden_handler(): pass\n"

func write(t *testing.T, file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func link(targets ...any) map[string]any {
	return map[string]any{"repo_path": ".", "mode": "cross-repo-intelligence", "target_projects": targets}
}

func TestHTTPKeepsTheNotesOfAWholeRepositoryFromThoseWhoAreServedAPart(t *testing.T) {
	r := startPrepared(t, HTTPOptions{Address: "0"}, func(dir string) {
		top := filepath.Join(dir, "billing")
		if output, err := exec.Command("git", "init", "-q", top).CombinedOutput(); err != nil {
			t.Fatal(err, string(output))
		}
		callLocally(t, "index_repository", map[string]any{"repo_path": top})
		callLocally(t, "remember", map[string]any{"project": top, "title": "of_the_whole", "text": "a"})
		callLocally(t, "manage_adr", map[string]any{"project": top, "mode": "update", "content": "## of_the_whole"})
		_ = os.Mkdir(filepath.Join(top, "part"), 0o755)
		write(t, filepath.Join(top, "part", "b.py"), "def in_part(): pass\n")
		t.Chdir(filepath.Join(top, "part"))
	}, "../../shop")
	r.call("remember", map[string]any{"title": "of_the_part", "text": "b"})
	if reply := r.call("memories", nil); !strings.Contains(reply, "of_the_part") || strings.Contains(reply, "of_the_whole") {
		t.Errorf("memories gave %s", reply)
	}
	for _, arguments := range []map[string]any{{"id": 1, "delete": true}, {"id": 1, "title": "c", "text": "d"}} {
		if reply := r.call("remember", arguments); !strings.Contains(reply, `"isError":true`) {
			t.Errorf("remember %v gave %s", arguments, reply)
		}
	}
	for _, arguments := range []map[string]any{{"mode": "get"}, {"mode": "history"}, {"mode": "update", "content": "x"}} {
		if reply := r.call("manage_adr", arguments); !strings.Contains(reply, "only a part of it") {
			t.Errorf("manage_adr %v gave %s", arguments, reply)
		}
	}
}

func TestHTTPAdmitsAndKeepsLinksToProjectsThatAreNotServed(t *testing.T) {
	trace := map[string]any{"function_name": "fetch", "mode": "cross_service"}
	r := startPrepared(t, HTTPOptions{Address: "0"}, func(dir string) {
		write(t, "b.py", callsPrivate)
		write(t, filepath.Join(dir, "private", "b.py"), servesHidden)
		callLocally(t, "index_repository", link("private"))
	}, "../billing")
	for _, when := range []string{"before", "after"} {
		if reply := r.call("trace_path", trace); strings.Contains(reply, "hidden_handler") || !strings.Contains(reply, "a linked project is left out") {
			t.Errorf("%s linking anew, trace_path gave %s", when, reply)
		}
		if reply := r.call("index_repository", link("*")); !strings.Contains(reply, "success") {
			t.Errorf("linking gave %s", reply)
		}
	}
}

func TestHTTPListsItsWorkingDirectoryUnasked(t *testing.T) {
	r := startPrepared(t, HTTPOptions{Address: "0"}, func(string) {})
	for deadline := time.Now().Add(time.Minute); !strings.Contains(r.call("list_projects", nil), "shop"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("shop never became a project")
		}
	}
}
