package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

// These keep a look-up from reading through a long list, which would make a large file or a barrel cost the square of its size.
const (
	longList = 32
	// mostExporters is how many files may export a name for that to narrow the search.
	mostExporters = 16
)

type ownersKey struct{ *facts.File }

// detachedOf gives a file's members that are defined outside the type called owner. It records nothing.
func (r *resolver) detachedOf(f *facts.File, owner string) []*facts.Binding {
	byOwner := r.Memo(ownersKey{f}, func() any {
		all, byOwner := f.BoundIn(facts.DetachedScope), map[string][]*facts.Binding{}
		r.lookedAt += len(all)
		for i := range all {
			name := f.BaseName(f.Defs[all[i].Def].Owner)
			byOwner[name] = append(byOwner[name], &all[i])
		}
		return byOwner
	})
	return byOwner.(map[string][]*facts.Binding)[owner]
}

// foundDetached appends a file's members of one name that are defined outside the type called owner.
func (r *resolver) foundDetached(to []binding, f *facts.File, owner, name string, meaning facts.Meaning) []binding {
	if len(f.Bound(facts.DetachedScope, name)) < longList {
		isOthers := func(b binding) bool { return f.BaseName(b.def().Owner) != owner }
		return append(to, slices.DeleteFunc(r.found(nil, f, facts.DetachedScope, name, meaning), isOthers)...)
	}
	r.recordPart(f, name)
	members := r.detachedOf(f, owner)
	first, _ := slices.BinarySearchFunc(members, name, func(b *facts.Binding, name string) int { return strings.Compare(b.Name, name) })
	for _, b := range members[first:] {
		if b.Name != name {
			break
		}
		if meaning.Accepts(&f.Defs[b.Def]) {
			to = append(to, binding{f, b})
		}
	}
	return to
}

// detachedNames appends the names of a file's members that are defined outside the type called owner.
func (r *resolver) detachedNames(names []string, f *facts.File, owner string) []string {
	all := r.membersIn(f, facts.DetachedScope, owner)
	if len(all) >= longList {
		for _, b := range r.detachedOf(f, owner) {
			names = append(names, b.Name)
		}
		return names
	}
	r.lookedAt += len(all)
	for _, b := range all {
		if f.BaseName(f.Defs[b.Def].Owner) == owner {
			names = append(names, b.Name)
		}
	}
	return names
}

// inBarrel tries, of many re-exported modules, only those that are named like a file which exports the name, or like its
// folders. Two that export one name would be an error, so any hit is the right one. Nil proves nothing.
func (r *resolver) inBarrel(f *facts.File, wildcards []facts.ExprID, name string, meaning facts.Meaning) *value {
	if !f.ExplicitExports || len(wildcards) < longList {
		return nil
	}
	exporters := r.providers(facts.ExportKey(name))
	if len(exporters) > mostExporters {
		return nil
	}
	for _, exporter := range exporters {
		for _, segment := range slices.Backward(strings.Split(exporter, "/")) {
			wanted := stem(segment)
			for _, id := range wildcards {
				if !endsInModule(f.Exprs[id].Text, wanted) {
					continue
				}
				if v := r.bareMember(r.eval(site{f, id}), name, meaning); v != nil && (v.known() || v.origin.exists()) {
					return v
				}
			}
		}
	}
	return nil
}

// endsInModule tells whether an import's path ends in a name, with or without an extension.
func endsInModule(spec, name string) bool {
	rest, ends := strings.CutSuffix(spec, name)
	if !ends {
		rest, ends = strings.CutSuffix(stem(spec), name)
	}
	return ends && strings.HasSuffix(rest, "/")
}

func stem(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
