package ctags

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// definition is a line of the output of Ctags, or one of ours with its label for a kind.
type definition struct {
	Path, Name, Kind, ScopeKind string
	Line                        int
}

func ourDefinitions(language *extract.Language, samples []sample) (found []definition) {
	for _, s := range samples {
		// A file that we refuse gives nothing, which counts against us.
		f, err := language.Facts(s.path, s.text)
		for i := 1; err == nil && i < len(f.Defs); i++ {
			if d := f.Defs[i]; !d.Traits.Has(facts.Hidden) {
				found = append(found, definition{Path: s.path, Name: d.Name, Kind: kindOf(f, &d), Line: f.Details[i].StartLine})
			}
		}
	}
	return found
}

// kindOf is a definition's label, but tells an enum's members from other fields, as Ctags does.
func kindOf(f *facts.File, d *facts.Def) string {
	if d.Label == graph.Field && f.Defs[d.Parent].Label == graph.Enum {
		return "Enumerator"
	}
	return d.Label.String()
}

// theirDefinitions asks Ctags for all the kinds that it knows, those that are off by default too.
func theirDefinitions(program, corpus string, c comparison, samples []sample) (found []definition, err error) {
	arguments := []string{"--options=NONE", "--quiet", "--output-format=json", "--fields=NFKns", "--kinds-all=*", "--extras=-{anonymous}{subword}", "--sort=no", "-o", "-"}
	arguments = slices.Concat(arguments, c.options)
	for _, s := range samples {
		arguments = append(arguments, "--language-force="+c.parserOf(s), s.path)
	}
	command := exec.Command(program, arguments...)
	command.Dir = corpus
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("running %s, which must be Universal Ctags 6.2 with JSON output: %w", program, err)
	}
	for line := range bytes.Lines(output) {
		var d definition
		if err := json.Unmarshal(line, &d); err != nil {
			return nil, err
		}
		names := []string{d.Name}
		if c.respell != nil {
			names = c.respell(d.Name)
		}
		for _, d.Name = range names {
			found = append(found, d)
		}
	}
	return found, nil
}
