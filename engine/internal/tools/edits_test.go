package tools

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git/gittest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/enginetest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

var editSeeds = flag.Int("edit-seeds", 2, "how many runs of random edits to hold against a clean index")

// Few names, so that twins, moves and calls to missing functions are common.
var (
	editedFiles = []string{"a.py", "cart.py", "pay/cards.py", "pay/refunds.py", "zone.py"}
	editedNames = []string{"charge_card", "wipe_disk", "load_cart", "save_cart", "refund_order", "send_mail"}
)

func pickFrom(random *rand.Rand, from []string) string { return from[random.IntN(len(from))] }

func randomModule(random *rand.Rand) []byte {
	var text strings.Builder
	other := strings.ReplaceAll(strings.TrimSuffix(pickFrom(random, editedFiles), ".py"), "/", ".")
	fmt.Fprintf(&text, "import requests\nfrom %s import *\n", other)
	for _, at := range random.Perm(len(editedNames))[:1+random.IntN(3)] {
		fmt.Fprintf(&text, "\ndef %s(item):\n    \"\"\"Step %d of an order.\"\"\"\n", editedNames[at], random.IntN(100))
		if random.IntN(3) == 0 {
			text.WriteString("    requests.post('http://billing/pay')\n")
		}
		fmt.Fprintf(&text, "    for part in item:\n        %s(part)\n", pickFrom(random, editedNames))
	}
	return []byte(text.String())
}

func (b *bench) editAtRandom(random *rand.Rand) {
	file := pickFrom(random, editedFiles)
	path := filepath.Join(b.root, file)
	// A file that is not there is neither removed nor renamed.
	switch random.IntN(6) {
	case 0:
		_ = os.Remove(path)
	case 1:
		_ = os.Rename(path, filepath.Join(b.root, pickFrom(random, editedFiles)))
	default:
		b.write(file, randomModule(random))
	}
}

// questionsAbout has one for every tool that reads, and more for those that combine layers.
func questionsAbout(symbol string) (questions []string) {
	for _, tool := range All() {
		if tool.Effect != Reads {
			continue
		}
		arguments := map[string]any{"format": "json"}
		for _, p := range tool.Params() {
			if p.Required {
				arguments[p.Name] = symbol
			}
		}
		questions = append(questions, tool.Name+" "+string(enginetest.Must(json.Marshal(arguments))))
	}
	for _, question := range []string{
		`recall {"query":"steps of an order"}`,
		`search_graph {"name_pattern":"."}`,
		`search_graph {"query":"SYMBOL"}`,
		`search_graph {"label":"Memory"}`,
		`get_architecture {"aspects":["all"]}`,
		`check_index_coverage {"scopes":["."]}`,
		`trace_path {"function_name":"checkout","mode":"cross_service"}`,
		`trace_path {"function_name":"SYMBOL","mode":"data_flow"}`,
		`query_graph {"query":"OPTIONAL MATCH (m:Memory) MATCH (f:Function) RETURN DISTINCT f.qualified_name, f.recursive, f.transitive_loop_depth"}`,
		`query_graph {"query":"MATCH (m:Memory)-[:MENTIONS]->(s) RETURN m.title, m.status, s.qualified_name"}`,
		`query_graph {"query":"MATCH (a)-[r]->(b) RETURN a.qualified_name, a.recursive, type(r), r.observed_count, b.qualified_name"}`,
		`query_graph {"query":"MATCH (a)-[r:SIMILAR_TO|SEMANTICALLY_RELATED|DATA_FLOWS]->(b) RETURN a.qualified_name, type(r), b.qualified_name"}`,
	} {
		questions = append(questions, strings.ReplaceAll(question, "SYMBOL", symbol))
	}
	return questions
}

func TestAnswersAfterRandomEditsEqualThoseOfACleanIndex(t *testing.T) {
	for seed := range uint64(*editSeeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, b := rand.New(rand.NewPCG(seed, 13)), newBench(t)
			b.startWithNotes(random)
			for range 4 {
				for range 1 + random.IntN(3) {
					b.editAtRandom(random)
				}
				b.requireCleanAnswers(questionsAbout(pickFrom(random, editedNames)))
			}
		})
	}
}

func (b *bench) startWithNotes(random *rand.Rand) {
	b.write("main.py", []byte("import requests\nfrom cart import *\n\ndef checkout():\n    load_cart([])\n    requests.post('http://billing/pay')\n\ndef audit(): pass\n"))
	for _, file := range editedFiles[1:3] {
		b.write(file, randomModule(random))
	}
	gittest.Run(b, b.root, "init -b main", "add .", "commit -m first")
	b.write("../billing/app.py", []byte("from flask import Flask\napp = Flask('a')\n\n@app.post('/pay')\ndef pay():\n    book()\n\ndef book():\n    book()\n"))
	b.mustCall(`index_repository {"repo_path":"$ROOT/../billing"}`)
	b.mustCall(`index_repository {"repo_path":"$ROOT","mode":"cross-repo-intelligence","target_projects":["billing"]}`)
	b.mustCall(`ingest_traces {"traces":[{"caller":"checkout","callee":"audit","count":3}]}`)
	b.mustCall(`remember {"title":"Style","text":"We use tabs."}`)
	b.mustCall(`remember {"title":"Order","text":"checkout() calls ` + strings.Join(editedNames, ", ") + `."}`)
}

// A cursor holds the generation of its graph.
var cursors = regexp.MustCompile(`(cursor"?: ?"?)[\w=.-]+`)

func (b *bench) requireCleanAnswers(questions []string) {
	b.Setenv("CBM_CACHE_DIR", b.TempDir())
	clean := &bench{T: b.T, root: b.root, workspace: enginetest.Must(workspace.New(workspace.Options{WorkingDir: b.root}))}
	defer clean.workspace.Close()
	clean.mustCall(`trace_path {"function_name":"checkout","mode":"cross_service"}`)
	for _, question := range questions {
		answers := []string{string(clean.stable(clean.call(question))), string(b.stable(b.call(question)))}
		for i, answer := range answers {
			answers[i] = strings.ReplaceAll(cursors.ReplaceAllString(answer, "$1"), "},", "},\n")
		}
		if answers[0] != answers[1] || slices.ContainsFunc(answers, func(a string) bool { return strings.Contains(a, "internal error") }) {
			b.Errorf("%s\n%s", question, udiff.Unified("clean", "updated", answers[0], answers[1]))
		}
	}
	if b.Failed() {
		b.FailNow()
	}
}
