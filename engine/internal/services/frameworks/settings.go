package frameworks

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
func (n node) settingRead(steps *int) (string, bool) {
	switch name := n.lastName(); {
	case !n.arg(0).exists():
		return "", false
	case slices.Contains([]string{"get", "getOrThrow", "fetch", "__getitem__", "[]", "this[]", "GetString"}, name):
		if holder := n.receiver().holderName(); !mentionsEnvironment(holder) && !isConfiguration(holder) {
			return "", false
		}
	case !mentionsEnvironment(name) && name != "config" && (name != "var" || n.file.Family != rust):
		return "", false
	}
	name := graph.WithoutSlots(n.arg(0).partWithin(steps))
	if name == "" || strings.ContainsAny(name, "{ /") {
		return "", false
	}
	if n.file.Family == python && n.receiver().holderName() == "config" && n.storedSetting(name).exists() {
		return n.storedSetting(name).partWithin(steps), true
	}
	return graph.Setting(name, n.named("default").or(n.arg(1)).partWithin(steps)), true
}

// storedSetting is what this file assigns to config[name].
func (n node) storedSetting(name string) node {
	for _, a := range n.assignmentsTo(name) {
		if a.target.is(facts.String) {
			return a.value
		}
	}
	return n.to(0)
}

// holderName is the last name in an expression.
func (n node) holderName() string { return n.site.File.BaseName(n.site.ID) }

// settingNamed is the template of a name that configuration fills: a member of the environment or of a
// configuration object, or a field that Spring injects.
func (n node) settingNamed() (string, bool) {
	if n.file.Family == jvm {
		for _, field := range n.Named(n.site) {
			if value := n.decorator(field, "Value").arg(0); value.exists() {
				return withProperties(value.text()), true
			}
		}
	}
	var path []string
	for ; n.is(facts.Member) && len(path) < maxSteps; n = n.to(n.expr().X) {
		path = slices.Insert(path, 0, n.expr().Text)
		if holder := n.to(n.expr().X).holderName(); strings.EqualFold(holder, "env") || isConfiguration(holder) {
			return graph.Setting(strings.Join(path, "."), graph.Hole), true
		}
	}
	return "", false
}

func isConfiguration(name string) bool {
	return endsInAny(strings.ToLower(name), "cfg conf config configuration configservice settings viper")
}

var springProperty = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([\w.-]+)(:[^}]*)?\}`) })

// withProperties makes a setting of each ${name:default}.
func withProperties(text string) string {
	if !strings.Contains(text, "${") {
		return text
	}
	return springProperty().ReplaceAllStringFunc(strings.ReplaceAll(text, `\${`, "${"), func(property string) string {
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

// looksLikeVariable holds for a name in capitals.
func looksLikeVariable(name string) bool {
	return len(name) > 2 && unicode.IsUpper(rune(name[0])) &&
		!strings.ContainsFunc(name, func(c rune) bool { return c != '_' && !unicode.IsUpper(c) && !unicode.IsDigit(c) })
}
