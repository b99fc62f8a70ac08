package selection

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// An import's edge leads to where a name is defined, past the modules that hand it on. Those are loaded too.

var importPatterns = map[string]*regexp.Regexp{
	"python":     regexp.MustCompile(`(?m)^[ \t]*from +([\w.]+) +import`),
	"javascript": regexp.MustCompile(`(?:from\s*|require\()['"]([^'"\n]+)['"]`),
}

// importedModules lists the modules that a file takes names from, as it spells them.
func importedModules(family, text string) (names []string) {
	if pattern := importPatterns[family]; pattern != nil {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			names = append(names, strings.Clone(match[1]))
		}
	}
	return names
}

func (b *builder) addImportedModules(s *source) {
	for _, name := range s.modules {
		find := b.scriptsNamed
		if s.family == "python" {
			find = b.pythonModulesNamed
		}
		for _, module := range find(path.Dir(s.path), name) {
			if module.family == s.family && module != s {
				b.link(s.loaded, module.loaded, ByImport)
			}
		}
	}
}

func (b *builder) modulesAt(place string) []*source {
	return slices.DeleteFunc(slices.Clone(b.paths.byStem[stemOf(place)]), func(s *source) bool { return importPath(s) != place })
}

var scriptEnding = regexp.MustCompile(`(/index)?(\.[cm]?[jt]sx?)?$`)

func (b *builder) scriptsNamed(folder, name string) []*source {
	name = scriptEnding.ReplaceAllString(name, "")
	switch {
	case strings.HasPrefix(name, "."):
		return b.modulesAt(path.Join(folder, name))
	case strings.Contains(name, "/"):
		return b.paths.modulesNamed(strings.Split(relative(name), "/"))
	}
	return nil
}

func (b *builder) pythonModulesNamed(folder, name string) []*source {
	rest := strings.TrimLeft(name, ".")
	place := strings.ReplaceAll(rest, ".", "/")
	if dots := len(name) - len(rest); dots > 0 {
		return b.modulesAt(path.Join(folder, strings.Repeat("../", dots-1), place))
	}
	// An absolute name starts outside any package.
	return slices.DeleteFunc(slices.Clone(b.paths.modulesNamed(strings.Split(rest, "."))), func(s *source) bool {
		return b.byPath[strings.TrimSuffix(importPath(s), place)+"__init__.py"] != nil
	})
}

// addPackageEntries loads the index files above a script of another package, through which that package's name leads.
func (b *builder) addPackageEntries(s, imported *source) {
	if imported.family != "javascript" {
		return
	}
	var entries []*source
	for folder := path.Dir(imported.path); folder != "." && !strings.HasPrefix(s.path, folder+"/"); folder = path.Dir(folder) {
		entries = append(entries, b.modulesAt(folder)...)
		if b.byPath[folder+"/package.json"] != nil {
			for _, entry := range entries {
				b.link(s.loaded, entry.loaded, ByImport)
			}
			return
		}
	}
}
