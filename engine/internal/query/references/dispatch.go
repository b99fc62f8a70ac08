package references

import (
	"regexp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// Dispatched lists the calls whose name is proven to mean something else, and that may still run the symbol:
// it overrides that, can stand in for it, or is stored in it. None of them is among the Proven or the Unsure.
func (r *Result) Dispatched() (calls []Site) {
	s := r.search
	if s.symbol.Nodes == nil || s.isConstructor() || !s.symbol.Label.IsCallable() {
		return nil
	}
	d := dispatch{search: s, bases: s.overriddenOwners(), holders: s.holders(), isValue: s.isUsedAsValue(), isStandIn: s.isInProtocol()}
	listed := map[*hit]bool{}
	for _, site := range slices.Concat(r.Proven, r.Unsure) {
		listed[site.hit] = true
	}
	for _, h := range s.hits {
		if listed[h] || h.spelling == nil || s.rulesOf(h.language).Family != s.rules.Family {
			continue
		}
		for _, site := range h.sites {
			if reason := d.reasonFor(h, site); reason != NoReason {
				calls = append(calls, s.siteOf(h, graph.CallRole, reason))
				break
			}
		}
	}
	slices.SortFunc(calls, testsLast)
	slices.SortStableFunc(calls, func(a, b Site) int { return int(a.Reason) - int(b.Reason) })
	return calls
}

// dispatch has the ways by which a call of something else can arrive at the symbol.
type dispatch struct {
	*search
	// bases has, for each method that the symbol overrides, the name of its type.
	bases map[graph.ID]string
	// holders are the namesakes that the symbol is assigned to.
	holders            map[graph.ID]bool
	isValue, isStandIn bool
}

func (d dispatch) reasonFor(h *hit, site graph.Site) Reason {
	// A local's site does not tell a call from a read.
	if site.Role != graph.CallRole && (!isLocal(site) || !strings.HasPrefix(d.textAfter(h), "(")) {
		return NoReason
	}
	base, isOverridden := d.bases[site.Target]
	isOutside := site.Outcome == graph.OutsideMember || site.Outcome == graph.Outside
	switch {
	case site.Outcome == graph.Bound && isOverridden && !d.callsBase(h, base):
		return ThroughRelated
	case site.Outcome == graph.OutsideMember && d.overridden[site.Target] && !d.callsBase(h, ""):
		return ThroughOutside
	case site.Outcome == graph.Bound && d.holders[site.Target], d.isValue && d.isVariable(site):
		return AlsoAnother
	case isOutside && d.isStandIn && site.Form&graph.AsMember != 0 && !d.callsBase(h, ""):
		return DuckTyped
	}
	return NoReason
}

func (s *search) overriddenOwners() map[graph.ID]string {
	g, owners := s.Graph, map[graph.ID]string{}
	for pending := slices.Clone(s.symbol.Nodes); len(pending) > 0; pending = pending[1:] {
		for _, base := range query.Neighbours(g, pending[0], snapshot.Types(graph.Override), false) {
			owner, hasOwner := s.ownerOf(base)
			if _, isKnown := owners[g.ID(base)]; hasOwner && !isKnown {
				owners[g.ID(base)], pending = g.Name(owner), append(pending, base)
			}
		}
	}
	return owners
}

// wholeLine is empty once the file has changed.
func (s *search) wholeLine(h *hit) string {
	source, err := s.load(h.path)
	if err != nil || !source.current {
		return ""
	}
	return source.line(int(h.Line))
}

func (s *search) textAfter(h *hit) string {
	line := s.wholeLine(h)
	return line[min(int(h.Column+h.Length), len(line)):]
}

// maxReceiverBytes keeps the work small on a minified line.
const maxReceiverBytes = 200

// lastReceiver matches the name before a member, with its arguments or type arguments.
var lastReceiver = regexp.MustCompile(`(\w+)(\([^()]*\)|<[^<>]*>)?\s*(\.|::)\s*$`)

// callsBase tells a call that chooses the base's own body, and so runs no override.
func (s *search) callsBase(h *hit, base string) bool {
	line := s.wholeLine(h)
	end := min(int(h.Column), len(line))
	match := lastReceiver.FindStringSubmatch(line[max(0, end-maxReceiverBytes):end])
	if match == nil {
		return false
	}
	switch receiver := match[1]; receiver {
	case "base":
		return h.language.Name == "csharp"
	case "parent":
		return match[3] == "::"
	default:
		return receiver == "super" || receiver == base
	}
}

// holders finds what is written on a line that uses the symbol, as in module.name = name.
func (s *search) holders() map[graph.ID]bool {
	used, holders := map[lineOf]bool{}, map[graph.ID]bool{}
	for _, site := range s.result.Proven {
		if site.Role == graph.ReadRole {
			used[lineOf{path: site.File, line: int32(site.Line)}] = true
		}
	}
	for _, h := range s.hits {
		for _, site := range h.sites {
			if site.Role == graph.WriteRole && site.Outcome == graph.Bound && used[lineOf{path: h.path, line: h.Line}] {
				holders[site.Target] = true
			}
		}
	}
	return holders
}

func (s *search) isUsedAsValue() bool {
	return slices.ContainsFunc(s.symbol.Nodes, func(node snapshot.NodeID) bool {
		return query.Neighbours(s.Graph, node, snapshot.Types(graph.CallReference), true) != nil
	})
}

func isLocal(site graph.Site) bool { return site.Outcome == graph.Local }

// isVariable tells a name that holds whichever function it was given.
func (s *search) isVariable(site graph.Site) bool {
	if site.Outcome != graph.Bound {
		return isLocal(site)
	}
	node, hasNode := s.Graph.ByID(site.Target)
	return hasNode && (s.Graph.Label(node) == graph.Field || s.Graph.Label(node) == graph.Variable)
}

// protocols are those of Python's library that a class joins by having one of the marks, whatever its bases: streams and mappings.
var protocols = []struct{ marks, methods []string }{
	{strings.Fields("read write flush"), strings.Fields("read readline readlines write writelines flush close seek tell fileno isatty")},
	{strings.Fields("__getitem__"), strings.Fields("get keys values items pop setdefault update clear copy")},
}

// isInProtocol tells a method that may run where the receiver is declared as a type of the library.
func (s *search) isInProtocol() bool {
	owner, hasOwner := s.ownerOf(s.symbol.Nodes[0])
	if !hasOwner || s.language == nil || s.language.Name != "python" {
		return false
	}
	members := query.Neighbours(s.Graph, owner, snapshot.Types(graph.DefinesMethod), false)
	for _, protocol := range protocols {
		isMark := func(member snapshot.NodeID) bool { return slices.Contains(protocol.marks, s.Graph.Name(member)) }
		if slices.Contains(protocol.methods, s.symbol.Name) && slices.ContainsFunc(members, isMark) {
			return true
		}
	}
	return false
}
