package outline

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// imports records an Import form: each NAME is a module, bound as the form's captures and options say.
func (s *scanner) imports(f *form, line int) {
	alias := s.captured(aliasRole)
	if f.defines && !s.top().holdsCode() {
		s.b.Define(extract.Definition{Label: s.labelOf(&form{label: graph.Variable}), Name: alias, StartLine: line, Unbound: true})
	}
	for _, c := range s.captures {
		if c.role != nameRole {
			continue
		}
		// The dot before a list of items is no part of the path.
		spec := s.textOf(c)
		if s.is(c.end, '{') {
			spec = strings.TrimSuffix(spec, ".")
		}
		module := s.b.Module(spec, 0)
		s.b.Import(facts.Import{Spec: spec, LocalName: alias, Target: module, Line: line})
		if s.Modules.Includes {
			s.b.Provide(s.includeKey(spec))
		}
		if s.Modules.Namespaces && s.tokens[c.first].kind == word {
			module = s.b.FirstKnown(s.reference(c, facts.AnyMeaning), s.b.Namespace(s.key(spec)))
		}
		s.bindImport(f, s.declaredIn(module, spec), spec, alias)
	}
}

// declaredIn is the module that a file declares under a name, or else the file.
func (s *scanner) declaredIn(file facts.ExprID, name string) facts.ExprID {
	if s.declaresModules {
		return s.b.Unwrap(file, s.key(name))
	}
	return file
}

// orModule lets the qualifier of a call be the full name of a module that was not imported.
func (s *scanner) orModule(qualifier facts.ExprID, name string) facts.ExprID {
	if strings.Contains(name, ".") {
		qualifier = s.b.FirstKnown(qualifier, s.b.Module(name, 0))
	}
	return s.declaredIn(qualifier, name)
}

// moduleCalled is the module that a qualifier stands for.
func (s *scanner) moduleCalled(qualifier string) facts.ExprID {
	if imported := s.qualifiers[qualifier]; imported != 0 {
		return imported
	}
	return s.b.Module(qualifier, 0)
}

// header records the module that the file is. With the option "binds", its last part names it too.
func (s *scanner) header(f *form) {
	name := s.captured(nameRole)
	s.b.Provide(s.moduleKey(name))
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 && f.binds {
		s.b.Provide(s.moduleKey(name[dot+1:]))
	}
	for item := range s.items {
		s.exports.listed = append(s.exports.listed, item)
	}
}

func (s *scanner) bindImport(f *form, module facts.ExprID, spec, alias string) {
	selective := false
	for item := range s.items {
		selective = true
		s.b.Alias(s.spelling(item), s.b.Member(module, item))
	}
	switch {
	case alias != "" && s.Modules.Qualifiers:
		s.qualifiers[alias] = s.b.Union(cmp.Or(s.qualifiers[alias], module), module)
	case alias != "":
		s.b.Alias(s.spelling(alias), module)
	case f.binds:
		s.b.Alias(s.spelling(spec[strings.LastIndexAny(spec, "./:")+1:]), module)
	}
	if f.opens && !selective {
		s.b.Wildcard(module)
	}
}
