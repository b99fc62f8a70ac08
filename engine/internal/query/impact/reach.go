package impact

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/references"
)

// findLostReach finds the code that was left as it is, and can no longer come to a symbol that still exists:
// that has become private, or an export or import on the way to it is gone.
func (a *analysis) findLostReach(ctx context.Context, symbols []Symbol, files []File) error {
	edited := map[snapshot.NodeID]bool{}
	var gates []*Symbol
	for i := range symbols {
		s := &symbols[i]
		if !s.InGraph || s.Kind == Cosmetic {
			continue
		}
		edited[s.Node] = true
		switch {
		case s.before == nil:
		case s.after.meaning.isPrivate && !s.before.meaning.isPrivate && !s.Label.IsType():
			a.addOutsiders(s)
		case s.Label == graph.Module, s.before.Flags.Has(graph.Exported) && !s.after.Flags.Has(graph.Exported):
			gates = append(gates, s)
		}
	}
	if gates == nil {
		return nil
	}
	earlier, err := a.earlierGraph(ctx, files)
	if err != nil {
		return err
	}
	// The earlier graph has resolved anew every file that the change can bear on.
	for _, unit := range earlier.Overlay() {
		for _, was := range earlier.InFile(unit.Path) {
			user, exists := a.g.ByID(earlier.ID(was))
			if exists && !edited[user] {
				a.addLostUses(gates, earlier, was, user)
			}
		}
	}
	for _, s := range gates {
		if err := a.addUnbound(ctx, s); err != nil {
			return err
		}
		sortLeftovers(s)
	}
	return ctx.Err()
}

// addUnbound finds where a Python module still uses a name that it has stopped importing, which no compiler will say.
func (a *analysis) addUnbound(ctx context.Context, s *Symbol) error {
	if s.after.family != "python" {
		return nil
	}
	for _, name := range s.unbound {
		if slices.Contains(pythonBuiltins, name) {
			continue
		}
		found, err := a.finder.Named(ctx, name, s.File, graph.Variable)
		if err != nil {
			return err
		}
		for _, site := range slices.Concat(found.Unsure, found.Mentions) {
			if site.File == s.File && site.Reason == references.UnknownName {
				s.Leftovers = append(s.Leftovers, Leftover{snapshot.Site{From: site.In, Line: site.Line}, site.Enclosed, name, site.File, Likely})
			}
		}
	}
	return nil
}

// pythonBuiltins are those that libraries also offer, as stand-ins or for older versions.
var pythonBuiltins = strings.Fields("abs aiter all anext any ascii bool bytes callable chr complex dict filter float format hex input int isinstance " +
	"list map max min next object oct open pow print range repr round set sorted str sum super zip " +
	"BaseExceptionGroup ExceptionGroup ConnectionError FileNotFoundError ModuleNotFoundError PermissionError TimeoutError")

func (a *analysis) addOutsiders(s *Symbol) {
	for e := range a.g.In(s.Node, snapshot.Types(graph.Calls, graph.CallReference, graph.Reads, graph.Writes)) {
		// A type may have parts in several files.
		isInside := a.g.File(e.From) == s.File || strings.HasPrefix(query.ShortName(a.g, e.From), s.after.owner+".")
		if !isInside && e.Evidence < graph.ByName && e.Props.Text("via") == "" {
			s.Leftovers = append(s.Leftovers, Leftover{snapshot.Site{From: e.From, Line: e.Line}, true, s.OldName(), a.g.File(e.From), Likely})
		}
	}
	sortLeftovers(s)
}

func (a *analysis) addLostUses(gates []*Symbol, earlier *snapshot.Graph, was, user snapshot.NodeID) {
	for e := range earlier.Out(was, query.Dependencies|snapshot.Types(graph.Reads, graph.UsesType, graph.Decorates)) {
		target, exists := a.g.ByID(earlier.ID(e.To))
		isNamedOutright := e.Evidence == graph.ByImport || e.Evidence == graph.ByScope
		if !exists || !isNamedOutright || !a.hasLost(user, target, e.Type) {
			continue
		}
		takesAnother := func(s *Symbol) bool { return s.File == a.g.File(user) && slices.Contains(s.rebound, a.g.Name(target)) }
		if gate, certainty := a.gateBefore(target, gates); gate != nil && !slices.ContainsFunc(gates, takesAnother) {
			site := snapshot.Site{From: user, Line: e.Line + a.g.StartLine(user) - earlier.StartLine(was)}
			gate.Leftovers = append(gate.Leftovers, Leftover{site, true, query.ShortName(a.g, target), a.g.File(user), certainty})
		}
	}
}

// hasLost is false if the user comes to the target, or to another symbol in its place.
func (a *analysis) hasLost(user, target snapshot.NodeID, by graph.EdgeType) bool {
	for e := range a.g.Out(user, snapshot.Types(by)) {
		if e.Evidence != graph.ByName && a.g.Name(e.To) == a.g.Name(target) {
			return false
		}
	}
	return true
}

// gateBefore finds the change that cut a symbol off: its own, or that of a module which has stopped importing it.
// Failing those, a module may now get the name from a library, or in a way that the graph does not follow.
func (a *analysis) gateBefore(target snapshot.NodeID, gates []*Symbol) (*Symbol, Certainty) {
	if at := slices.IndexFunc(gates, func(s *Symbol) bool { return s.Node == target }); at >= 0 {
		return gates[at], Likely
	}
	if at := slices.IndexFunc(gates, func(s *Symbol) bool { return slices.Contains(s.dropped, a.g.Name(target)) }); at >= 0 {
		return gates[at], Likely
	}
	if at := slices.IndexFunc(gates, func(s *Symbol) bool { return s.Label == graph.Module }); at >= 0 {
		return gates[at], Possible
	}
	return nil, Possible
}

func sortLeftovers(s *Symbol) {
	slices.SortFunc(s.Leftovers, func(x, y Leftover) int {
		return cmp.Or(cmp.Compare(x.Certainty, y.Certainty), cmp.Compare(x.File, y.File), x.Line-y.Line, cmp.Compare(x.Name, y.Name))
	})
	s.Leftovers = slices.Compact(s.Leftovers)
}
