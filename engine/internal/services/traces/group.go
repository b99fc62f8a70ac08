package traces

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/joins"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/links"
)

// Match finds a batch's calls in some linked projects, and gives a result for each. What fits none is missed by the first.
func Match(ctx context.Context, projects []links.Project, batch *Batch) ([]*Result, error) {
	group := linkedMatchers{projects: projects}
	services := slices.Sorted(maps.Keys(batch.spans))
	for _, project := range projects {
		group.matchers = append(group.matchers, newMatcher(project.Graph, services))
	}
	for _, c := range batch.calls {
		if ctx.Err() != nil {
			break
		}
		group.matchCall(c)
	}
	for _, service := range services {
		group.owner(service, batch.spans[service]).matchSpans(batch.spans[service])
	}
	var results []*Result
	for _, m := range group.matchers {
		slices.SortStableFunc(m.Seen, func(a, b Seen) int { return cmp.Compare(b.Count, a.Count) })
		slices.SortStableFunc(m.Missed, func(a, b Miss) int { return cmp.Compare(b.Count, a.Count) })
		results = append(results, &m.Result)
	}
	return results, ctx.Err()
}

type linkedMatchers struct {
	projects  []links.Project
	matchers  []*matcher
	crossings []links.Crossing
}

// matchCall tries the project that was asked about, then the links between projects, and then each other project.
func (l *linkedMatchers) matchCall(c call) {
	own := l.matchers[0]
	problem := own.matchCall(c)
	if problem == "" || l.matchCrossing(c) {
		return
	}
	if own.nodes(c.caller) != nil || !slices.ContainsFunc(l.matchers[1:], func(m *matcher) bool { return m.matchCall(c) == "" }) {
		own.miss(c.caller, c.callee, c.count, problem)
	}
}

// matchCrossing sees the call that a link starts with.
func (l *linkedMatchers) matchCrossing(c call) bool {
	if l.crossings == nil && len(l.projects) > 1 {
		l.crossings = links.Crossings(l.projects)
	}
	for _, crossing := range l.crossings {
		from, to := l.matchers[crossing.From], l.matchers[crossing.To]
		if slices.Contains(from.codeOf(from.nodes(c.caller)), crossing.Call.From) && to.withTheirPorts(to.nodes(c.callee))[crossing.Port] {
			from.see(crossing.Call.From, crossing.Call.To, crossing.Call.Type, c.count)
			return true
		}
	}
	return false
}

// owner is the project that a service is named after, or else the one that most of its spans fit.
func (l *linkedMatchers) owner(service string, spans []*span) *matcher {
	if named := slices.IndexFunc(l.matchers, func(m *matcher) bool { return m.isNamedBy(service) }); named >= 0 || len(l.matchers) == 1 {
		return l.matchers[max(0, named)]
	}
	fitting := func(m *matcher) (count int) {
		for _, s := range spans {
			if f := m.frameOf(s); f.code != nil || f.port != nil {
				count++
			}
		}
		return count
	}
	return slices.MaxFunc(l.matchers, func(a, b *matcher) int { return fitting(a) - fitting(b) })
}

func (m *matcher) isNamedBy(service string) bool {
	for route := range m.g.WithLabel(graph.Route) {
		if joins.NamesService(service, m.g.Props(route).Text("service")) {
			return true
		}
	}
	return joins.NamesService(service, m.g.Project())
}
