package python

import (
	"path"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// pytest fills a test's parameters from the fixtures of the same names, in its own file or a conftest.py above it.
const fixturesFile = "conftest.py"

func fixtureKey(name string) string { return "python fixture " + name }

// fixtureValue is the hidden name under which a file binds what a fixture gives to tests.
func fixtureValue(name string) string { return "=fixture " + name }

func (w *walker) provideFixture(function facts.DefID, definition node) {
	text, value := w.Def(function).Name, w.Result(w.Ref(function))
	for n := range definition.Descendants() {
		if n.Kind() == "yield" {
			value = w.element(value)
			break
		}
	}
	w.Provide(fixtureKey(text))
	w.AssignMember(0, fixtureValue(text), 0, value)
}

func (w *walker) fixture(name string) expr {
	return w.Member(w.Module(name, fixtureName), fixtureValue(name))
}

func findFixture(env facts.Env, from, name string) facts.Target {
	providers := env.Providers(fixtureKey(name))
	if slices.Contains(providers, from) {
		return facts.Target{File: from}
	}
	for dir := path.Dir(from); len(providers) > 0; dir = path.Dir(dir) {
		if file := path.Join(dir, fixturesFile); slices.Contains(providers, file) {
			return facts.Target{File: file}
		}
		if dir == "." {
			break
		}
	}
	return facts.Target{}
}
