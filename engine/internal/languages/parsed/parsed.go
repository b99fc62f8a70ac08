// Package parsed holds the languages of the parsed tier, one a file: a grammar gives their definitions and imports,
// and their calls are resolved by scope and import.
package parsed

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/syntax"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/treewalk"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// All returns the languages.
func All() []*extract.Language {
	return []*extract.Language{bash, css, cue, dockerfile, elixir, elm, hcl, lua, ocaml, protobuf, toml}
}

type (
	node = syntax.Node
	expr = facts.ExprID
)

// walk parses a source, reports its errors, and visits the root's children with a walker's method.
func walk(w *treewalk.Walker, grammar *syntax.Grammar, visit func(node) expr, masks ...func(string) string) error {
	w.Visit = visit
	root, err := w.Parse(grammar, masks...)
	w.VisitChildren(root)
	return err
}

// walkOrScan is for a grammar that knows only part of its language. It gives a file that does not parse to
// the outline scanner, which loses less of it.
func walkOrScan(w *treewalk.Walker, grammar *syntax.Grammar, masked string, visit func(node) expr, scanned *extract.Language) error {
	root, err := grammar.ParseMasked(w.Source, masked)
	if err != nil {
		w.FallBack(err.Error(), 1)
		return scanned.Extract(w.Builder, w.Source)
	}
	for broken := range root.Errors() {
		w.FallBack(extract.NotParsed, broken.Line())
		return scanned.Extract(w.Builder, w.Source)
	}
	w.Visit = visit
	w.VisitChildren(root)
	return nil
}

// exported describes a definition that other files may use.
func exported(label graph.Label, name string, n, body node) extract.Definition {
	d := treewalk.Describe(label, name, n, body)
	d.Flags = graph.Exported
	return d
}

// key describes a setting by its name and place alone, as its value may be a secret.
func key(label graph.Label, name string, n node) extract.Definition {
	return extract.Definition{Label: label, Name: name, StartLine: n.Line(), EndLine: n.EndLine()}
}

// searching gives the rules of a language whose imports are paths.
func searching(family string, search extract.SearchPath) *facts.Rules {
	return &facts.Rules{Family: family, FreeNames: facts.UnknownNames, Import: func(env facts.Env, from, spec string, _ int) facts.Target {
		return facts.Target{File: search.Find(env, from, spec)}
	}}
}

// declaring is the file that provides a module's key, or else something outside the repository.
func declaring(env facts.Env, from, family, module string) facts.Target {
	files := env.Providers(family + ":" + module)
	if len(files) == 0 {
		return facts.Target{External: module}
	}
	return facts.Target{File: extract.Nearest(from, files)}
}
