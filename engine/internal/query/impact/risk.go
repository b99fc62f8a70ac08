package impact

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// Risk grades a change.
type Risk uint8

// The grades.
const (
	Low Risk = iota
	Medium
	High
	Critical
)

func (r Risk) String() string { return [...]string{"LOW", "MEDIUM", "HIGH", "CRITICAL"}[r] }

const (
	someDependents = 5
	manyDependents = 20
	mostReasons    = 3
)

func (a *analysis) grade(r *Report, seeds []snapshot.NodeID) {
	changed := setOf(seeds)
	for i := range r.Symbols {
		s := &r.Symbols[i]
		if s.InGraph {
			s.Dependents = a.directDependents(s, changed)
		}
		s.Risk, s.Reason = a.gradeSymbol(s)
	}
	slices.SortStableFunc(r.Symbols, func(x, y Symbol) int {
		return cmp.Or(cmp.Compare(y.Risk, x.Risk), y.weight()-x.weight())
	})
	for _, s := range r.Symbols[:min(len(r.Symbols), mostReasons)] {
		if r.Risk = max(r.Risk, s.Risk); s.Risk > Low {
			r.Reasons = append(r.Reasons, s.subject()+" "+s.Reason)
		}
	}
	raise := func(holds bool, risk Risk, reason string) {
		if holds {
			r.Risk, r.Reasons = max(r.Risk, risk), append(r.Reasons, reason)
		}
	}
	raise(len(r.Stranded) > 0, High, "it takes away the route, procedure or topic that is needed in "+counted(len(r.Stranded), "place"))
	raise(len(r.NotCompared) > 0, Medium, counted(len(r.NotCompared), "changed file")+" could not be compared")
	used := slices.ContainsFunc(r.Symbols, func(s Symbol) bool { return s.Dependents > 0 })
	raise(len(r.Routes) > 0, Medium, "it reaches "+counted(len(r.Routes), "route"))
	raise(used && len(r.Tests) == 0, Medium, "other code depends on it, and no test is known to reach it")
	raise(r.Reasons == nil && len(r.Symbols) == 0, Low, "no symbol changed")
	raise(r.Reasons == nil, Low, fmt.Sprintf("no changed symbol has %d or more direct dependents, and nothing still uses a removed name or an old signature", someDependents))
}

// weight orders the symbols of one grade: the most used first, and tests and generated code last.
func (s *Symbol) weight() int {
	if s.latest().Flags.Has(query.Secondary) {
		return len(s.Leftovers) - 1
	}
	return len(s.Leftovers) + s.Dependents
}

func (s *Symbol) subject() string {
	if s.Label == graph.Module {
		return "the top level of " + s.File
	}
	return s.OldName()
}

func (a *analysis) directDependents(s *Symbol, changed map[snapshot.NodeID]bool) int {
	g := a.g
	var users []snapshot.NodeID
	for _, x := range a.walk([]snapshot.NodeID{s.Node}, true, 1, 0) {
		if x.Via != "guess" {
			users = append(users, x.Node)
		}
	}
	if s.Label == graph.Module {
		users = importers(g, s.File)
	} else if s.Kind == Signature {
		users = append(users, query.Implementations(g, []snapshot.NodeID{s.Node})...)
	}
	return len(setOf(slices.DeleteFunc(users, func(id snapshot.NodeID) bool { return changed[id] || g.Flags(id).Has(graph.Test) })))
}

func (a *analysis) gradeSymbol(s *Symbol) (Risk, string) {
	dependents := counted(s.Dependents, "direct dependent") + " outside the change"
	switch wasPublic := s.before != nil && s.before.Flags.Has(graph.Exported) && !s.before.Flags.Has(query.Secondary); {
	case len(s.Leftovers) > 0:
		first := s.Leftovers[0]
		where := fmt.Sprintf("%s, first at %s:%d", counted(len(s.Leftovers), "place"), a.g.File(first.From), first.Line)
		if s.before.owner != "" && len(a.g.Named(s.before.Name)) > 0 {
			return High, fmt.Sprintf("was %s, and may be what is called in %s", s.Kind, where)
		}
		return Critical, fmt.Sprintf("was %s, but is still used in %s", s.Kind, where)
	case s.Kind == Signature && s.Dependents > 0:
		return High, "has a new signature and " + dependents
	case s.Kind == Added || s.Kind == Moved && s.before.ownText == s.after.ownText:
	case s.Dependents >= manyDependents:
		return High, "has " + dependents
	case s.Dependents >= someDependents:
		return Medium, "has " + dependents
	case wasPublic && s.Label != graph.Section && (s.Kind == Deleted || s.Kind == Renamed):
		return Medium, fmt.Sprintf("was %s and is exported, so code in other repositories may use it", s.Kind)
	}
	return Low, ""
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
