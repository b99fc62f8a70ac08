package resolve

import (
	"cmp"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

const maxAncestors = 256

// lineage is a type and all that it inherits from, in terms of its own placeholders.
type lineage struct {
	// ancestors start with the type itself, in the order that members are looked for.
	ancestors []*value
	// distances counts the steps to each ancestor.
	distances []int
	// others are the bases that are not plain types: function types, placeholders, unions.
	others []*value
	// outside is the path of the first base from outside the repository.
	outside string
}

func (r *resolver) lineageOf(t symbol) *lineage {
	if l, ok := r.lineages[t]; ok {
		return l
	}
	// A type that inherits from itself, or whose bases are looked up through it, sees only itself meanwhile.
	alone := &lineage{ancestors: []*value{{kind: typed, sym: t, generic: t.hidden()}}, distances: []int{0}}
	if !r.descend() {
		return alone
	}
	defer r.ascend()
	r.lineages[t] = alone
	l := &lineage{ancestors: slices.Clone(alone.ancestors), distances: []int{0}}
	shallowestFirst := r.rules(t.file).Typing == facts.Structural
	for _, base := range append(r.bases(t), r.underlying(t)...) {
		r.inherit(l, base, shallowestFirst)
	}
	if shallowestFirst {
		l.sortByDistance()
	}
	r.lineages[t] = l
	return l
}

// underlying is the type that a named type is made from, as in "type Pages []Page".
func (r *resolver) underlying(t symbol) []*value {
	if t.def().Type == 0 {
		return nil
	}
	return []*value{r.variable(t.file, t.def().Type, 0)}
}

// bases evaluates a type's direct bases, wherever they are declared.
func (r *resolver) bases(t symbol) (bases []*value) {
	for _, part := range r.parts(t) {
		bases = append(bases, r.basesOf(part)...)
	}
	if r.rules(t.file).TypeParts != facts.DetachedMembers || r.rules(t.file).Typing == facts.Structural {
		return bases
	}
	for _, b := range r.detached(t.file, t.def().Name, facts.ExtraBases, facts.AnyMeaning) {
		if !r.owns(t, b.symbol()) {
			continue
		}
		var renamed env
		r.infer(r.variable(b.file, b.def().Owner, 0), r.genericSelf(t), &renamed)
		for _, base := range r.basesOf(b.symbol()) {
			bases = append(bases, substitute(base, renamed))
		}
	}
	return bases
}

// genericSelf is a value of the type with its own placeholders for arguments.
func (r *resolver) genericSelf(t symbol) *value {
	params := r.evalAll(site{file: t.file}, t.file.List(t.def().TypeParams))
	return (&value{kind: typed, sym: t, env: r.assign(t, params)}).sealed()
}

func (r *resolver) basesOf(s symbol) (bases []*value) {
	for _, id := range s.file.List(s.def().Bases) {
		base := instanceOf(r.whole(r.eval(site{s.file, id})))
		if base.kind == intersection || base.kind == union {
			bases = append(bases, base.items...)
		} else {
			bases = append(bases, base)
		}
	}
	return bases
}

func (r *resolver) inherit(l *lineage, base *value, keepFirst bool) {
	if base.kind != typed {
		if l.outside = cmp.Or(l.outside, externalPath(base)); base.known() {
			l.others = append(l.others, base)
		}
		return
	}
	inherited := r.lineageOf(base.sym)
	for i, ancestor := range inherited.ancestors {
		if ancestor = substitute(ancestor, base.env); i == 0 {
			ancestor = base
		}
		if ancestor.kind == typed {
			l.add(ancestor, inherited.distances[i]+1, keepFirst)
		}
	}
	for _, other := range inherited.others[:min(len(inherited.others), maxAlternatives)] {
		l.others = append(l.others, substitute(other, base.env))
	}
	l.outside = cmp.Or(l.outside, inherited.outside, externalPath(base))
}

// add moves an ancestor that is inherited twice behind all its heirs, which gives C3's order for ordinary diamonds.
func (l *lineage) add(ancestor *value, distance int, keepFirst bool) {
	switch at := l.index(ancestor.sym); {
	case at == 0 || at < 0 && len(l.ancestors) == maxAncestors:
		return
	case at > 0:
		if distance = min(distance, l.distances[at]); keepFirst {
			l.distances[at] = distance
			return
		}
		l.ancestors, l.distances = slices.Delete(l.ancestors, at, at+1), slices.Delete(l.distances, at, at+1)
	}
	l.ancestors, l.distances = append(l.ancestors, ancestor), append(l.distances, distance)
}

func (l *lineage) index(t symbol) int {
	return slices.IndexFunc(l.ancestors, func(ancestor *value) bool { return ancestor.sym == t })
}

func (l *lineage) sortByDistance() {
	distances := make(map[*value]int, len(l.ancestors))
	for i, ancestor := range l.ancestors {
		distances[ancestor] = l.distances[i]
	}
	slices.SortStableFunc(l.ancestors, func(a, b *value) int { return cmp.Compare(distances[a], distances[b]) })
	slices.Sort(l.distances)
}

// memberSearch is one step of a search through bases that are not plain types. A search for signatures has no name.
type memberSearch struct {
	in      symbol
	name    string
	meaning facts.Meaning
}

// anyOtherBase tries a type's bases that are not plain types, and visits each type once in a search.
// Types that forward to each other would otherwise send it round until the budget ended.
func (r *resolver) anyOtherBase(t *value, name string, meaning facts.Meaning, has func(base *value) bool) bool {
	others, search := r.lineageOf(t.sym).others, memberSearch{t.sym, name, meaning}
	mostVisits := 1
	if len(t.env) > 0 {
		// A generic type may come up again with other arguments, as in Ref<Ref<T>>.
		mostVisits = 4
	}
	if len(others) == 0 || r.searches[search] >= mostVisits {
		return false
	}
	if r.searches == nil {
		r.searches = map[memberSearch]int{}
		defer func() { r.searches = nil }()
	}
	r.searches[search]++
	for _, base := range others {
		if has(substitute(base, t.env)) {
			r.searches[search]--
			return true
		}
	}
	return false
}

// viewAs sees a value as one of its ancestors, and tells how far up that is. It is nil when it is none of them.
func (r *resolver) viewAs(v *value, ancestor symbol) (*value, int) {
	if v = r.concrete(v); v.kind != typed {
		return nil, 0
	}
	if v.sym == ancestor {
		return v, 0
	}
	l := r.lineageOf(v.sym)
	for _, part := range r.parts(ancestor) {
		if at := l.index(part); at >= 0 {
			return substitute(l.ancestors[at], v.env), l.distances[at]
		}
	}
	return nil, 0
}

// memberNames lists the names of the members that one type declares, without its bases.
func (r *resolver) memberNames(t symbol) (names []string) {
	owner := t.def().Name
	for _, part := range r.parts(t) {
		if scope := part.def().Members; scope != facts.NoScope {
			for _, b := range r.membersIn(part.file, scope, owner) {
				names = append(names, b.Name)
			}
		}
	}
	if r.rules(t.file).TypeParts == facts.DetachedMembers {
		for _, f := range r.providingFiles(facts.DetachedKey(t.file.Family, owner, "")) {
			names = r.detachedNames(names, f, owner)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
