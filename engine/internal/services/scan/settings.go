package scan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// settingRead is the template of a call that reads a setting by its name, perhaps with a default.
func (n Node) settingRead(steps *int) (string, bool) {
	switch name := n.LastName(); {
	case !n.Arg(0).Present():
		return "", false
	case slices.Contains([]string{"get", "getOrThrow", "fetch", "__getitem__", "[]", "this[]", "GetString"}, name):
		if holder := n.Receiver().HolderName(); !mentionsEnvironment(holder) && !isConfiguration(holder) {
			return "", false
		}
	case !mentionsEnvironment(name) && name != "config" && (name != "var" || n.File.Family != Rust):
		return "", false
	}
	name := graph.WithoutSlots(n.Arg(0).partWithin(steps))
	if name == "" || strings.ContainsAny(name, "{ /") {
		return "", false
	}
	if n.File.Family == Python && n.Receiver().HolderName() == "config" && n.storedSetting(name).Present() {
		return n.storedSetting(name).partWithin(steps), true
	}
	return graph.Setting(name, n.Keyword("default").Or(n.Arg(1)).partWithin(steps)), true
}

// storedSetting is what this file assigns to config[name].
func (n Node) storedSetting(name string) Node {
	for _, a := range n.assignmentsTo(name) {
		if a.target.Is(facts.String) {
			return a.value
		}
	}
	return n.To(0)
}

// HolderName is the last name in an expression.
func (n Node) HolderName() string { return n.Site.File.BaseName(n.Site.ID) }

// settingNamed is the template of a name that configuration fills: a member of the environment or of a
// configuration object, or a field that Spring injects.
func (n Node) settingNamed() (string, bool) {
	if n.File.Family == JVM {
		for _, field := range n.Named(n.Site) {
			if value := n.Decorator(field, "Value").Arg(0); value.Present() {
				return WithProperties(value.Text()), true
			}
		}
	}
	var path []string
	for ; n.Is(facts.Member) && len(path) < MaxSteps; n = n.To(n.Expr().X) {
		path = slices.Insert(path, 0, n.Expr().Text)
		if holder := n.To(n.Expr().X).HolderName(); strings.EqualFold(holder, "env") || isConfiguration(holder) {
			return graph.Setting(strings.Join(path, "."), graph.Hole), true
		}
	}
	return "", false
}

func isConfiguration(name string) bool {
	return EndsInAny(strings.ToLower(name), "cfg conf config configuration configservice settings viper")
}

var SpringProperty = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([\w.-]+)(:[^}]*)?\}`) })

// WithProperties makes a setting of each ${name:default}.
func WithProperties(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	return SpringProperty().ReplaceAllStringFunc(strings.ReplaceAll(text, `\${`, "${"), func(property string) string {
		name, fallback, _ := strings.Cut(property[len("${"):len(property)-1], ":")
		return graph.Setting(name, cmp.Or(fallback, graph.Hole))
	})
}

// mentionsEnvironment holds for getEnv, os.environ and ENV, and not for envelope or openValve.
func mentionsEnvironment(name string) bool {
	for _, spelling := range []string{"env", "Env", "ENV"} {
		_, rest, found := strings.Cut(name, spelling)
		if found && (rest == "" || !unicode.IsLower(rune(rest[0])) || strings.HasPrefix(rest, "iron") || strings.HasPrefix(rest, "var")) {
			return true
		}
	}
	return false
}

// LooksLikeVariable holds for a name in capitals.
func LooksLikeVariable(name string) bool {
	return len(name) > 2 && unicode.IsUpper(rune(name[0])) &&
		!strings.ContainsFunc(name, func(c rune) bool { return c != '_' && !unicode.IsUpper(c) && !unicode.IsDigit(c) })
}
