package tools

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type traceArgs struct {
	FunctionName    string   `arg:"function_name,required" help:"A name, a qualified name or any ending of one, or path:line." brief:"name, Type.method or qualified name"`
	Project         string   `arg:"project"`
	Direction       string   `arg:"direction" enum:"both,inbound,outbound,callers=inbound,callees=outbound" default:"both" help:"inbound lists callers, outbound callees."`
	Depth           int      `arg:"depth" min:"1" help:"How many calls away to go: 3, or with to the maximum, which is 15." brief:"default 3"`
	To              string   `arg:"to" help:"Return the shortest path to this symbol instead." brief:"find the path to this symbol"`
	Mode            string   `arg:"mode" enum:"calls,data_flow,cross_service" default:"calls" help:"data_flow adds which argument reaches which parameter. cross_service also follows HTTP, RPC and message calls to their handlers, in linked projects too."`
	ParameterName   string   `arg:"parameter_name" help:"Keep only the calls that pass this parameter's value in or on. Implies data_flow." brief:"follow one parameter"`
	EdgeTypes       []string `arg:"edge_types" help:"Follow these edge types instead of the mode's."`
	IncludeTests    bool     `arg:"include_tests" help:"Also list test code, which is otherwise only counted."`
	IncludeUnproven bool     `arg:"include_unproven" help:"List the calls of the same name whose receiver is not known."`
	IncludeEvidence bool     `arg:"include_evidence" help:"Add how each edge was resolved, and a confidence."`
	RiskLabels      bool     `arg:"risk_labels" help:"Grade each row by its hop: CRITICAL, HIGH, MEDIUM, LOW."`
	Limit           int      `arg:"limit" default:"100" min:"1" max:"5000" help:"The most rows of each list."`
	Cursor          string   `arg:"cursor" help:"Continue from an earlier answer, with the same other arguments."`
}

func init() {
	register(Tool{
		Name: "trace_path", Aliases: []string{"trace_call_path"}, Profiles: []Profile{Default, Analysis, Scout},
		Description: "Who calls a symbol and what it calls, with call sites. Proven calls first, then those via interfaces and overrides, then a count of unproven ones.",
		Details: "A caller's row has the lines of its calls. A callee's row has its definition, and `called_at` has the lines in its caller. " +
			"Beyond the first hop, `calls` or `from` names the row that it came from. `via` names the interface method, base method, route " +
			"or channel that was crossed, or says `guess`. `references` are places that use the symbol as a value, such as a callback.",
	}, tracePath)
	registerLayer(layer{edges: snapshot.Types(graph.DataFlows), unit: dataFlowUnit})
}

const (
	defaultTraceDepth = 3
	defaultMaxDepth   = 15
)

// tracer is one call of trace_path.
type tracer struct {
	traceArgs
	*call
	view   *workspace.View
	g      *snapshot.Graph
	types  snapshot.EdgeTypes
	starts []snapshot.NodeID
	offset int
	// more says that a list goes on beyond this page.
	more        bool
	hiddenTests int
}

func tracePath(c *call, args traceArgs) (*object, error) {
	t := &tracer{traceArgs: args, call: c}
	if err := t.prepare(); err != nil {
		return nil, err
	}
	name := fromRoot(t.view, t.FunctionName)
	found, err := findSymbol(t.view.Graph, name)
	if err != nil && t.g != t.view.Graph {
		found, err = findSymbol(t.g, name)
	}
	if err != nil {
		return nil, err
	}
	if found.Ambiguous(t.g) {
		return ambiguous(t.g, t.FunctionName, found.Nodes), nil
	}
	if found.Others != nil {
		c.notice("%q also matches %s", t.FunctionName, mentions(t.g, found.Others, 3))
	}
	t.starts = found.Nodes
	t.IncludeTests = t.IncludeTests || t.g.Flags(t.starts[0]).Has(graph.Test)
	if err := cmp.Or(t.checkParameter(), t.readCursor()); err != nil {
		return nil, err
	}
	if t.To != "" {
		return t.path()
	}
	return t.lists(), nil
}

func (t *tracer) prepare() (err error) {
	if t.ParameterName != "" && t.Mode == "calls" {
		t.Mode = "data_flow"
	}
	t.limitDepth()
	if t.types, err = parseEdgeTypes(t.EdgeTypes...); err != nil {
		return err
	}
	if t.types == 0 {
		t.types = snapshot.Types(graph.Calls)
		if t.Mode == "cross_service" {
			t.types |= query.ServiceCalls
		}
	}
	if t.view, err = t.call.view(t.Project); err != nil {
		return err
	}
	t.g, err = t.layered(t.view, t.types|query.Bridges(t.types))
	return err
}

func (t *tracer) limitDepth() {
	deepest := defaultMaxDepth
	if configured, err := strconv.Atoi(os.Getenv("CBM_MCP_MAX_DEPTH")); err == nil && configured > 0 {
		deepest = configured
	}
	switch {
	case t.Depth > deepest:
		t.notice("depth was lowered to its maximum, %d", deepest)
		t.Depth = deepest
	case t.Depth == 0 && t.To != "":
		t.Depth = deepest
	case t.Depth == 0:
		t.Depth = min(defaultTraceDepth, deepest)
	}
}

func (t *tracer) checkParameter() error {
	var names []string
	for _, id := range t.starts {
		names = append(names, t.g.Props(id).Texts("param_names")...)
	}
	switch {
	case t.ParameterName == "" || slices.Contains(names, t.ParameterName):
		return nil
	case names == nil:
		return fmt.Errorf("%s has no parameters; leave parameter_name out", mention(t.g, t.starts[0]))
	}
	return unknown("parameter_name", t.ParameterName, names)
}

// cursorScope ties a cursor to one state of the graph and one question.
func (t *tracer) cursorScope() string {
	question := fmt.Sprint(t.view.Project.Root, t.g.Limit(), t.starts, t.Direction, t.Depth, t.types, t.ParameterName, t.IncludeTests)
	return fmt.Sprintf("%v.%x.", t.view.Manifest.Generation, uint32(xxhash.Sum64String(question)))
}

func (t *tracer) readCursor() error {
	if t.Cursor == "" {
		return nil
	}
	position, ok := strings.CutPrefix(t.Cursor, t.cursorScope())
	offset, err := strconv.ParseUint(position, 10, 31)
	if !ok || err != nil {
		return errors.New("stale_cursor: the graph or the arguments have changed since this cursor was made; ask again without it")
	}
	t.offset = int(offset)
	return nil
}

func (t *tracer) trace(inbound bool) query.Trace {
	return query.Trace{Graph: t.g, Inbound: inbound, Depth: t.Depth, Types: t.types, IncludeTests: t.IncludeTests, Parameter: t.ParameterName}
}

func (t *tracer) heading() *object {
	places := make([]string, len(t.starts))
	for i, id := range t.starts {
		places[i] = place(t.g, id)
	}
	name := t.g.QualifiedName(t.starts[0])
	if len(t.starts) > 1 {
		name = name[:max(0, strings.LastIndex(name, snapshot.TwinMark))]
	}
	answer := newObject()
	if t.json {
		answer.set("function", t.FunctionName).set("qualified_name", name)
	} else {
		answer.set("function", name)
	}
	return answer.setIf("defined_at", abridged(places, 5)).set("direction", t.Direction).set("mode", t.Mode)
}

func (t *tracer) lists() *object {
	answer := t.heading()
	if t.Direction != "outbound" {
		t.addList(answer, "callers", true)
		t.addLooseEnds(answer)
	}
	if t.Direction != "inbound" {
		t.addList(answer, "callees", false)
	}
	if t.hiddenTests > 0 {
		answer.set("hidden_tests", t.hiddenTests)
		t.notice("include_tests=true lists the hidden test code")
	}
	t.admitLimits()
	t.setFlag(answer, "truncated", t.more)
	if !t.more {
		return answer
	}
	next := t.named("next", "next_cursor")
	t.notice("pass %s as cursor for the rest", next)
	return answer.set(next, t.cursorScope()+strconv.Itoa(t.offset+t.Limit))
}

func (t *tracer) addList(answer *object, name string, inbound bool) {
	reach := t.trace(inbound).From(t.starts)
	t.hiddenTests += reach.HiddenTests
	answer.set(name+"_total", len(reach.Steps)).set(name, t.stepTable(pageOf(t, reach.Steps), inbound))
	if len(reach.Steps) == 0 && !inbound && t.g.Label(t.starts[0]).IsType() {
		t.notice("this is a type: trace one of its methods for what it calls")
	}
}

// pageOf returns this page's part of one of the answer's lists.
func pageOf[T any](t *tracer, items []T) []T {
	t.more = t.more || len(items) > t.offset+t.Limit
	return page(items, t.offset, t.Limit)
}

func (t *tracer) path() (*object, error) {
	target, err := findSymbol(t.g, fromRoot(t.view, t.To))
	if err != nil {
		return nil, fmt.Errorf("to: %w", err)
	}
	if target.Ambiguous(t.g) {
		return ambiguous(t.g, t.To, target.Nodes), nil
	}
	t.IncludeTests = t.IncludeTests || t.g.Flags(target.Nodes[0]).Has(graph.Test)
	steps, inbound := []query.Step(nil), false
	if t.Direction != "inbound" {
		steps = t.pathTo(target.Nodes, false)
	}
	if steps == nil && t.Direction != "outbound" {
		steps, inbound = t.pathTo(target.Nodes, true), true
	}
	if steps == nil {
		t.notice("no path of up to %d hops is known; calls through callbacks, reflection or receivers of unknown type are not followed "+
			`(edge_types=["CALLS","CALL_REFERENCE","USAGE"] adds some, and mode=cross_service adds network calls)`, t.Depth)
		t.admitLimits()
	} else if t.Direction = "outbound"; inbound {
		t.Direction = "inbound"
	}
	return t.heading().set("to", t.g.QualifiedName(target.Nodes[0])).set("found", steps != nil).set("path", t.stepTable(steps, inbound)), nil
}

func (t *tracer) pathTo(targets []snapshot.NodeID, inbound bool) []query.Step {
	trace := t.trace(inbound)
	trace.Until = targets
	return trace.From(t.starts).PathTo(targets)
}

// column is one of the optional columns of a trace.
type column struct {
	name string
	cell func(query.Step) any
}

func (t *tracer) stepTable(steps []query.Step, inbound bool) *table {
	columns := t.columns(steps, inbound)
	rows := newGroupedTable("name", "hop", "file")
	for _, c := range columns {
		rows.columns = append(rows.columns, c.name)
	}
	for _, step := range steps {
		cells := append(make([]any, 0, len(rows.columns)), grouped(t.g, step.Node), step.Hop, t.g.File(step.Node))
		for _, c := range columns {
			cells = append(cells, c.cell(step))
		}
		rows.add(cells...)
		t.noticeOtherProject(t.g, step.Node)
	}
	return rows
}

func (t *tracer) columns(steps []query.Step, inbound bool) []column {
	definition := func(s query.Step) any { return t.g.StartLine(s.Node) }
	sites := func(s query.Step) any { return append([]int{}, s.Lines...) }
	columns, parent := []column{{"line", definition}, {"called_at", sites}}, "from"
	if inbound {
		parent = "calls"
		columns = []column{{"call_lines", func(s query.Step) any {
			if s.Lines == nil {
				return []int{t.g.StartLine(s.Node)}
			}
			return s.Lines
		}}}
	}
	add := func(wanted bool, name string, cell func(query.Step) any) {
		if wanted {
			columns = append(columns, column{name, cell})
		}
	}
	add(t.types != snapshot.Types(graph.Calls), "edge", func(s query.Step) any { return s.Edge.Type.String() })
	add(t.RiskLabels, "risk", func(s query.Step) any { return [...]string{"CRITICAL", "HIGH", "MEDIUM", "LOW"}[min(s.Hop, 4)-1] })
	add(t.IncludeEvidence, "strategy", func(s query.Step) any { return s.Edge.Evidence.Strategy() })
	add(t.IncludeEvidence, "confidence", func(s query.Step) any {
		return cmp.Or[any](s.Edge.Props.Get("confidence"), s.Edge.Evidence.Confidence())
	})
	add(t.json || slices.ContainsFunc(steps, func(s query.Step) bool { return s.Hop > 1 }), parent, t.parentCell)
	add(t.json || slices.ContainsFunc(steps, func(s query.Step) bool { return t.viaCell(s) != "" }), "via", t.viaCell)
	observed := func(s query.Step) any { return t.g.EdgeProperty(s.Edge, query.ObservedCount) }
	add(slices.ContainsFunc(steps, func(s query.Step) bool { return observed(s) != nil }), "observed", observed)
	add(t.Mode == "data_flow", "args", func(s query.Step) any { return t.argumentsCell(s, inbound) })
	return columns
}

func (t *tracer) parentCell(s query.Step) any {
	if s.Hop == 1 {
		return ""
	}
	return query.ShortName(t.g, s.Parent)
}

func (t *tracer) viaCell(s query.Step) any {
	var via string
	if s.Bridged {
		via = query.ShortName(t.g, s.Port)
	}
	switch s.Edge.Evidence {
	case graph.ByName:
		return strings.TrimSpace("guess " + via)
	case graph.ByObservation:
		return cmp.Or(via, "observed")
	}
	return via
}

func (t *tracer) argumentsCell(s query.Step, inbound bool) string {
	var bindings []string
	for _, b := range query.Bindings(t.g, s.Edge, s.Callee(inbound)) {
		bindings = append(bindings, b.String())
	}
	return strings.Join(bindings, ", ")
}

type dataFlowKey struct{}

func dataFlowUnit(_ *call, view *workspace.View) (*graph.Unit, error) {
	return snapshot.Memo(view.Graph, dataFlowKey{}, func() *graph.Unit {
		return &graph.Unit{Path: graph.PassPath("data-flow"), Edges: query.DataFlows(view.Graph)}
	}), nil
}
