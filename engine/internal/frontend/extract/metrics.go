package extract

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// BranchKind is how a stretch of code that may not run counts towards complexity.
type BranchKind uint8

// The kinds of branch.
const (
	// Unmeasured is for an else, or the body of a try.
	Unmeasured BranchKind = iota
	// Conditional is for an if, a catch or a conditional expression.
	Conditional
	// Case is one arm of a switch, or an else-if.
	Case
	Loop
)

type branch struct {
	kind BranchKind
	node facts.DefID
	// end is the clock when the branch closed, and 0 until then.
	end int32
}

func (b branch) contains(clock int32) bool { return b.end == 0 || clock < b.end }

type metrics struct {
	decisions, cognitive, nesting         int32
	loops, loopsOpen, loopDepth           int32
	accessDepth, scansInLoop, allocInLoop int32
}

// OpenBranch starts code that may not run, until CloseBranch. A local assigned in it may afterwards
// still hold its earlier value. A branch is not a scope: use OpenBlock as well where the language has one.
func (b *Builder) OpenBranch(kind BranchKind) {
	b.openBranches = append(b.openBranches, int32(len(b.branches)))
	b.branches = append(b.branches, branch{kind: kind, node: b.top().node})
	m := &b.drafts[b.top().node].metrics
	switch kind {
	case Unmeasured:
		return
	case Case:
		m.cognitive++
	case Loop:
		m.loops++
		m.loopsOpen++
		m.loopDepth = max(m.loopDepth, m.loopsOpen)
		fallthrough
	case Conditional:
		m.cognitive += 1 + m.nesting
	}
	m.decisions++
	m.nesting++
}

// CloseBranch ends the innermost branch.
func (b *Builder) CloseBranch() {
	last := len(b.openBranches) - 1
	if last == 0 {
		return
	}
	closing := &b.branches[b.openBranches[last]]
	b.openBranches, closing.end = b.openBranches[:last], b.tick()
	m := &b.drafts[closing.node].metrics
	if closing.kind != Unmeasured {
		m.nesting--
	}
	if closing.kind == Loop {
		m.loopsOpen--
	}
}

// Decision counts a short-circuit operator.
func (b *Builder) Decision() {
	m := &b.drafts[b.top().node].metrics
	m.decisions++
	m.cognitive++
}

func (b *Builder) measureUse(m *metrics, kind facts.RefKind, id facts.ExprID) {
	const mostCounted = 99
	exprs, depth := b.file.Exprs, int32(0)
	for e := &exprs[id]; depth < mostCounted && (e.Kind == facts.Member || e.Kind == facts.Call); e = &exprs[e.X] {
		if e.Kind == facts.Member {
			depth++
		} else if exprs[e.X].Kind == facts.Call {
			break
		}
	}
	m.accessDepth = max(m.accessDepth, depth)
	if kind != facts.CallRef || m.loopsOpen == 0 {
		return
	}
	// Going by the callee's name makes these two counts hints, not proofs.
	switch exprs[exprs[id].X].Text {
	case "indexOf", "includes", "find", "findIndex", "index", "Index", "IndexOf", "contains", "Contains", "in_array", "strstr", "strchr":
		m.scansInLoop++
	case "make", "new", "append", "malloc", "calloc", "realloc", "strdup", "clone", "copy", "deepcopy", "concat":
		m.allocInLoop++
	default:
		if exprs[id].Kind == facts.New {
			m.allocInLoop++
		}
	}
}

func (m *metrics) describe(p *graph.PropsWriter) {
	p.Int("complexity", int(m.decisions)+1)
	count := func(key string, n int32) {
		if n > 0 {
			p.Int(key, int(n))
		}
	}
	count("cognitive", m.cognitive)
	count("loop_count", m.loops)
	count("loop_depth", m.loopDepth)
	count("max_access_depth", m.accessDepth)
	count("linear_scan_in_loop", m.scansInLoop)
	count("alloc_in_loop", m.allocInLoop)
}
