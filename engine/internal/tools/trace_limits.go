package tools

import (
	"cmp"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// maxReferences is how many uses as a value a trace of calls lists beside them.
const maxReferences = 10

// addLooseEnds adds the other ways in which a symbol may come to run, so that "no callers" is never a false comfort.
func (t *tracer) addLooseEnds(answer *object) {
	if !t.types.Has(graph.Calls) {
		return
	}
	if references := t.references(); references != nil && t.offset == 0 {
		answer.set("references_total", len(references)).set("references", t.siteTable(page(references, 0, maxReferences)))
		if len(references) > maxReferences {
			t.notice(`edge_types=["CALL_REFERENCE"] lists all that use it as a value`)
		}
	}
	unproven := t.unproven()
	answer.set("unproven_total", len(unproven))
	switch {
	case t.IncludeUnproven:
		answer.set("unproven", t.siteTable(pageOf(t, unproven)))
	case len(unproven) > 0:
		t.notice("%s named %s with a receiver of unknown type may also reach it; include_unproven=true lists them",
			counted(len(unproven), "call"), t.g.Name(t.starts[0]))
	}
	if others := query.Implementations(t.g, t.starts); others != nil {
		t.notice("callers that name an implementation or override are not listed; trace %s", mentions(t.g, ownCodeFirst(t.g, others), 3))
	}
	t.noticeOutsideCallers()
}

func (t *tracer) references() (sites []snapshot.Site) {
	for _, id := range t.starts {
		for e := range t.g.In(id, snapshot.Types(graph.CallReference)&^t.types) {
			if !t.IncludeTests && t.g.Flags(e.From).Has(graph.Test) {
				t.hiddenTests++
				continue
			}
			for _, line := range e.Lines() {
				sites = append(sites, snapshot.Site{From: e.From, Line: line})
			}
		}
	}
	slices.SortFunc(sites, func(a, b snapshot.Site) int { return cmp.Or(t.g.Compare(a.From, b.From), cmp.Compare(a.Line, b.Line)) })
	return slices.Compact(sites)
}

// unproven keeps to the languages that can call the start.
func (t *tracer) unproven() []snapshot.Site {
	home, isFile := t.g.FileState(t.g.File(t.starts[0]))
	if !isFile {
		return nil
	}
	lastFile, foreign := "", false
	sites := t.g.Unproven(t.g.Name(t.starts[0]))
	if isDuckTyped(home) {
		sites = append(sites, query.CallsOfUndeclaredInterfaces(t.g, t.starts)...)
	}
	return slices.DeleteFunc(sites, func(site snapshot.Site) bool {
		if file := t.g.File(site.From); file != lastFile {
			state, _ := t.g.FileState(file)
			lastFile, foreign = file, state.Language != home.Language && family(state) != family(home)
		}
		return foreign
	})
}

func (t *tracer) siteTable(sites []snapshot.Site) *table {
	rows := newGroupedTable("name", "file", "line")
	for _, site := range sites {
		rows.add(grouped(t.g, site.From), t.g.File(site.From), site.Line)
	}
	return rows
}

func (t *tracer) noticeOutsideCallers() {
	start := t.starts[0]
	if served := query.Neighbours(t.g, start, snapshot.Types(graph.Handles, graph.ListensOn), false); served != nil && t.types&query.ServiceCalls == 0 {
		t.notice("it serves %s; mode=cross_service lists the clients", mentions(t.g, served, 3))
		return
	}
	if len(query.Neighbours(t.g, start, t.types, true)) > 0 {
		return
	}
	switch flags := t.g.Flags(start); {
	case flags.Has(graph.EntryPoint | graph.TestCase):
		t.notice("it is an entry point, called from outside the code")
	case flags.Has(graph.OverridesExternal):
		t.notice("it may override a method from outside the repository, and be called from there")
	case flags.Has(graph.Decorated):
		t.notice("it is decorated or annotated, so a framework may call it")
	case !t.g.Label(start).IsCallable() && t.g.File(start) != "":
		t.notice(`it is not a function; edge_types=["READS","WRITES","USES_TYPE","INHERITS","IMPLEMENTS","IMPORTS"] lists its uses`)
	}
}

// admitLimits says what about the index itself could make the answer incomplete.
func (t *tracer) admitLimits() {
	start := t.starts[0]
	state, isFile := t.g.FileState(t.g.File(start))
	if !isFile {
		return
	}
	limits := []string{tierLimit(state)}
	if t.Direction != "inbound" {
		limits = append(limits, gapsWithin(t.g, start))
	}
	if t.Direction != "outbound" {
		limits = append(limits, hiddenUses(t.view, start))
	}
	if t.Mode == "data_flow" {
		limits = append(limits, "args are those of each caller's first call; a value is followed while it is passed on under its own name, not through assignments")
	}
	for _, limit := range limits {
		if limit != "" {
			t.notice("%s", limit)
		}
	}
}
