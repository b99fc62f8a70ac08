package joins

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// maxPrefixes bounds how many places one router can be served at.
const maxPrefixes = 256

// routers works out where each router is served, through groups, mounts and includes in any file.
type routers struct {
	sameAs     map[string]string
	traits     map[string]routerTraits
	own        map[string]sent
	mounts     map[string][]sent // by child
	placements map[string]placement
}

type routerTraits uint8

const (
	// needsMount is for a router that serves nothing by itself.
	needsMount routerTraits = 1 << iota
	// madeAnew is for the result of a function that makes a router, and shared for one that outlives the call.
	madeAnew
	shared
)

type placement struct {
	prefixes []prefix
	// proven tells that something known to be a router serves this one.
	proven bool
	// attached tells that a mount that is more than a fallback leads to this router.
	attached bool
	// global is a prefix on the way that some routes are excepted from.
	global sent
}

// prefix is a path, which is partial when some of it is known only at run time.
type prefix struct {
	path    string
	partial bool
}

// with adds to a path. A start that is not known is left out.
func (p prefix) with(text string) prefix {
	return prefix{joinPath(p.path, strings.TrimPrefix(text, graph.Hole)), p.partial || strings.Contains(text, graph.Hole)}
}

func newRouters(in Input, mounts []sent) *routers {
	r := &routers{map[string]string{}, map[string]routerTraits{}, map[string]sent{}, map[string][]sent{}, map[string]placement{}}
	for _, s := range signalsOf(in, graph.NeedsMountSignal) {
		r.traits[s.Name] |= needsMount
	}
	for _, s := range ownPrefixes(in) {
		r.own[s.Props.Text("router")] = s
	}
	for _, s := range mounts {
		r.mounts[s.Props.Text("child")] = append(r.mounts[s.Props.Text("child")], s)
		if s.has("created") || s.has("instance") {
			r.traits[s.Props.Text("parent")] |= madeAnew
		}
	}
	for _, s := range signalsOf(in, graph.SameRouterSignal) {
		if s.has("variable") {
			r.traits[r.canonical(s.Name)] |= shared
		}
		r.unite(s.Name, s.Props.Text("router"))
	}
	r.uniteSharedResults(mounts)
	return r
}

// ownPrefixes gives the routers' own prefixes, with each setting at its default.
func ownPrefixes(in Input) []sent {
	prefixes, settings := signalsOf(in, graph.PrefixSignal), testsLast(signalsOf(in, graph.PrefixSettingSignal))
	for i := range prefixes {
		prefixes[i].Name = graph.WithoutSlots(graph.FillSlots(prefixes[i].Name, func(p graph.OpenPart) string {
			if found := slices.IndexFunc(settings, func(s sent) bool { return s.Name == p.Setting }); found >= 0 {
				return settings[found].Props.Text("value")
			}
			return p.String()
		}))
	}
	return prefixes
}

func (r *routers) canonical(key string) string {
	for r.sameAs[key] != "" {
		key = r.sameAs[key]
	}
	return key
}

// unite makes two keys name one router, and tells whether they did not already.
func (r *routers) unite(a, b string) bool {
	if a, b = r.canonical(a), r.canonical(b); a == b {
		return false
	}
	r.sameAs[a], r.mounts[b] = b, append(r.mounts[b], r.mounts[a]...)
	r.traits[b] |= r.traits[a]
	if own, ok := r.own[a]; ok {
		r.own[b] = own
	}
	return true
}

// uniteSharedResults tells the functions that hand out a router which already has a place from those that make a new one for each call.
func (r *routers) uniteSharedResults(mounts []sent) {
	calls := slices.DeleteFunc(slices.Clone(mounts), func(s sent) bool { return !s.has("instance") })
	for changed := true; changed; {
		changed = false
		for _, s := range calls {
			result := r.canonical(s.Props.Text("child"))
			if r.traits[result]&(madeAnew|shared) != madeAnew || r.own[result].Name != "" || slices.ContainsFunc(r.mounts[result], isFirm) {
				r.traits[result] |= shared
				changed = r.unite(s.Props.Text("parent"), result) || changed
			}
		}
	}
}

func isFirm(mount sent) bool { return !mount.has("fallback") && !mount.has("instance") }

func (r *routers) place(key string) placement {
	key = r.canonical(key)
	if known, ok := r.placements[key]; ok {
		return known
	}
	r.placements[key] = placement{} // a router that is mounted inside itself gains nothing from that
	var p placement
	for _, mount := range r.effectiveMounts(key) {
		parent := r.place(mount.Props.Text("parent"))
		p.proven = p.proven || isFirm(mount) || mount.has("instance") && parent.proven
		p.attached, p.global = p.attached || isFirm(mount) || parent.attached, parent.global
		for _, outer := range parent.prefixes {
			if inner := r.below(outer, mount, key); len(p.prefixes) < maxPrefixes && !slices.Contains(p.prefixes, inner) {
				p.prefixes = append(p.prefixes, inner)
			}
		}
	}
	if p.prefixes == nil {
		p.prefixes = []prefix{prefix{}.with(r.own[key].Name)}
	}
	for i := range p.prefixes {
		p.prefixes[i].partial = p.prefixes[i].partial || r.traits[key]&needsMount != 0 && !p.attached
	}
	if r.own[key].Props.Texts("except") != nil {
		p.global = r.own[key]
	}
	r.placements[key] = p
	return p
}

func (r *routers) below(outer prefix, mount sent, child string) prefix {
	switch {
	case mount.has("replaces"):
		return outer.with(mount.Name)
	case mount.has("glued"):
		outer.path += mount.Name
		return outer
	}
	return outer.with(mount.Name).with(r.own[child].Name)
}

// effectiveMounts prefers the application's own mounts to those of its tests, and both to a fallback.
func (r *routers) effectiveMounts(key string) []sent {
	mounts := slices.DeleteFunc(slices.Clone(r.mounts[key]), func(s sent) bool {
		parent := r.canonical(s.Props.Text("parent"))
		return parent == key || s.has("tentative") && !r.place(parent).proven
	})
	for _, flag := range []string{"fallback", "test"} {
		if better := slices.DeleteFunc(slices.Clone(mounts), func(s sent) bool { return s.has(flag) }); len(better) > 0 || flag == "test" && r.own[key].Name != "" {
			mounts = better
		}
	}
	return mounts
}

// prefixOf takes the global prefix off for a route that is excepted from it.
func (p placement) prefixOf(route sent, whole prefix) prefix {
	own := strings.Join(segmentsOf(route.Name), "/")
	for _, exception := range p.global.Props.Texts("except") {
		method, pattern, _ := strings.Cut(exception, " ")
		start, _, isOpen := strings.Cut(strings.Join(segmentsOf(pattern), "/"), anyRest)
		if (method == graph.AnyMethod || method == route.Props.Text("method")) && (own == start || isOpen && strings.HasPrefix(own, start)) {
			return prefix{strings.TrimPrefix(whole.path, strings.TrimPrefix(p.global.Name, graph.Hole)), whole.partial && p.global.Name != graph.Hole}
		}
	}
	return whole
}

// joinPath puts exactly one slash between two parts, and keeps a final one.
func joinPath(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return strings.TrimSuffix(outer, "/") + "/" + strings.TrimPrefix(inner, "/")
}
