package review

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/bench/internal/session"
)

const sampledEdits = 100

// record has, for each file of tests, the "path:line" of every function that it ran.
type record struct {
	Tests map[string][]string `json:"tests"`
}

func scoreTests(s *session.Session, args []string) error {
	var ran record
	data, err := os.ReadFile(args[1])
	if err == nil {
		err = json.Unmarshal(data, &ran)
	}
	if err != nil {
		return err
	}
	project, err := s.Index(args[0])
	if err != nil {
		return err
	}
	runners := map[string][]string{}
	for test, functions := range ran.Tests {
		for _, function := range functions {
			runners[function] = append(runners[function], test)
		}
	}
	functions := slices.Sorted(maps.Keys(runners))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(functions), func(i, j int) { functions[i], functions[j] = functions[j], functions[i] })
	functions = functions[:min(len(functions), sampledEdits)]
	var complete, selected, needed int
	for _, function := range functions {
		listed, err := testsFor(s, project, function)
		if err != nil {
			return err
		}
		listed = slices.DeleteFunc(listed, func(test string) bool { return ran.Tests[test] == nil })
		missed := slices.DeleteFunc(slices.Clone(runners[function]), func(test string) bool { return slices.Contains(listed, test) })
		if len(missed) == 0 {
			complete++
		} else {
			fmt.Println(function, "misses", len(missed), "of", len(runners[function]), slices.Min(missed))
		}
		selected, needed = selected+len(listed), needed+len(runners[function])
	}
	pairs := float64(len(functions) * len(ran.Tests))
	fmt.Printf("complete for %d of %d edits; selected %.3f of the suite, where %.3f ran\n", complete, len(functions), float64(selected)/pairs, float64(needed)/pairs)
	return nil
}

func testsFor(s *session.Session, project, function string) (tests []string, err error) {
	file, number, _ := strings.Cut(function, ":")
	line, err := strconv.Atoi(number)
	if err != nil {
		return nil, err
	}
	undo, err := editFunction(filepath.Join(project, file), line)
	if err != nil {
		return nil, err
	}
	a, err := review(s, project, "HEAD")
	for _, row := range a.Tests.Rows {
		tests = append(tests, row[0].(string))
	}
	return tests, errors.Join(err, undo())
}

// editFunction adds a statement to the body of the function that starts on a line.
func editFunction(file string, line int) (undo func() error, err error) {
	before, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	opener, statement := "{", "void 0;"
	switch filepath.Ext(file) {
	case ".py":
		opener, statement = ":", "assert True"
	case ".go":
		statement = "_ = 0"
	}
	lines := strings.Split(string(before), "\n")
	for at := line - 1; at+1 < len(lines); at++ {
		code, _, _ := strings.Cut(lines[at], " #")
		if !strings.HasSuffix(strings.TrimSpace(code), opener) {
			continue
		}
		body := lines[at+1+max(0, slices.IndexFunc(lines[at+1:], func(text string) bool { return strings.TrimSpace(text) != "" }))]
		indent := body[:len(body)-len(strings.TrimLeft(body, " \t"))]
		edited := strings.Join(slices.Insert(lines, at+1, indent+statement), "\n")
		return func() error { return os.WriteFile(file, before, 0o644) }, os.WriteFile(file, []byte(edited), 0o644)
	}
	return nil, fmt.Errorf("%s:%d starts no function", file, line)
}
