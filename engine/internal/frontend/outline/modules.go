package outline

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// Modules says how a language's files find each other. An import leads to the file that declares a module of
// that name, and failing that to a path.
type Modules struct {
	// Separator is what stands for the slash in an import, if anything does.
	Separator string
	// Suffixes are tried after the import's path, and Roots before it, from the importing file's folder upwards.
	Suffixes, Roots string
	// Locate replaces the search by path.
	Locate func(env facts.Env, from, spec string) string
	// Unimported lets code name a module without importing it.
	Unimported bool
	// Qualifiers says that what stands before a selector is always a module, whatever else has its name.
	Qualifiers bool
	// NamedByFile makes each file a module of its own name, with a capital.
	NamedByFile bool
	// Namespaces makes a module's dotted name a namespace, to which any file may add, and which those below it see.
	Namespaces bool
	// PrivateImports keeps what a file imports from those that import it.
	PrivateImports bool
	// Includes lets a file see all that the files which import it see, as if it stood in them.
	Includes bool
	// Implicit is as in facts.Rules.
	Implicit func(env facts.Env, from string) []facts.Target
	Sharing  Sharing
	// PackageFiles are extensions. When there are any, only the files in or below the folder of such a file share.
	PackageFiles string
}

func (l *Language) moduleKey(name string) string { return l.family() + ":" + l.key(name) }

func (l *Language) provider(env facts.Env, from, name string) string {
	return extract.Nearest(from, env.Providers(l.moduleKey(name)))
}

func (l *Language) resolveImport(env facts.Env, from, spec string, _ int) facts.Target {
	if file := l.provider(env, from, spec); file != "" && file != from {
		return facts.Target{File: file}
	}
	if file := l.locate(env, from, spec); file != "" {
		return facts.Target{File: file}
	}
	return facts.Target{}
}

func (l *Language) locate(env facts.Env, from, spec string) string {
	m := &l.Modules
	if m.Locate != nil {
		return m.Locate(env, from, spec)
	}
	if m.Separator != "" && !strings.Contains(spec, "/") {
		spec = strings.ReplaceAll(spec, m.Separator, "/")
	}
	return extract.SearchPath{Roots: strings.Fields(m.Roots), Suffixes: strings.Fields(m.Suffixes)}.Find(env, from, spec)
}
