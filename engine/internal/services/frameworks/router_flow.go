package frameworks

import (
	"fmt"
	"maps"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// followRouters tells how routers travel through the file's variables, results and arguments.
func (s *scan) followRouters() {
	if !s.hasRouters && !s.imports(s.family.routerPackages...) {
		return
	}
	s.followDefinitions()
	for i, ref := range s.file.Refs {
		switch s.current = i; ref.Kind {
		case facts.CallRef:
			s.followCall(s.callAt(i))
		case facts.FlowRef:
			s.followFlow(s.at(s.file, ref.Expr))
		}
	}
	s.placeParameters()
	s.placeCreated()
	for _, made := range slices.Sorted(maps.Keys(s.instances)) {
		s.wholeFile().mount(made, s.instances[made], "", "instance")
	}
}

func (s *scan) followCall(c call) {
	if slices.ContainsFunc(c.positional(), node.mayBeRouter) {
		c.applyToRows(s.passRouters)
	} else if c.name == "append" && c.arg(1).exists() {
		s.listFunctions(c)
	}
	if c.expr().Args.Count > 1 {
		passToHelper(c)
	}
}

// placeParameters lets a method get its router through an interface, and notes that a group has a prefix, whoever passes it.
func (s *scan) placeParameters() {
	for _, id := range slices.Sorted(maps.Keys(s.received)) {
		parameter := s.at(s.file, id)
		fn, position := parameter.definition(), int(parameter.expr().Index)
		if fn.Get().Label == graph.Method {
			s.wholeFile().mount(implementationRouter(fn, position), parameterRouter(fn, position), "", "fallback")
		}
		if parameter.isPart() {
			s.needsMount(parameterRouter(fn, position))
		}
	}
}

func (s *scan) placeCreated() {
	for c := range s.namelessCalls {
		if !s.created[c.site.ID] {
			continue
		}
		// A function that declares its result does not say which router it returns: take one that it makes and does not mount.
		if c.from.Get().Label.IsCallable() {
			c.mount(resultRouter(c.from), c.made(), "", "fallback", "created")
		}
		if c.isPart() {
			s.needsMount(c.made())
		}
	}
}

func (s *scan) followDefinitions() {
	for d := range s.defs {
		for _, value := range s.Values(d) {
			if n := s.at(value.File, value.ID); n.isRouter() {
				s.sameRouter(variableRouter(d), n.router())
			}
		}
		if returned := s.at(s.file, d.Get().Value); d.Get().Label.IsCallable() && returned.isRouter() {
			s.sameRouter(resultRouter(d), returned.router())
		}
	}
	for _, whole := range s.defaultExports() {
		if exported := s.at(s.file, whole.Value); exported.isRouter() {
			s.sameRouter(fileRouter(s.file.Path), exported.router())
		}
	}
}

// reassigned is the router that a Go local was last given before the current reference; none if it still has its first.
func (n node) reassigned() (router, bool) {
	if !n.is(facts.Local) || n.expr().X == 0 || n.site.File != n.file {
		return "", false
	}
	for _, ref := range slices.Backward(n.localFlows()[n.site.ID]) {
		if ref < n.current {
			defer func(current int) { n.current = current }(n.current)
			n.current = ref
			return n.to(n.file.Refs[ref].Expr).arg(1).router(), true
		}
	}
	return "", false
}

type localFlows struct{}

// localFlows has, for each local, the references that assign to it.
func (s *scan) localFlows() map[facts.ExprID][]int {
	return s.Memo(localFlows{}, func() any {
		flows := map[facts.ExprID][]int{}
		for i, ref := range s.file.Refs {
			if ref.Kind == facts.FlowRef {
				target := s.at(s.file, ref.Expr).arg(0).site.ID
				flows[target] = append(flows[target], i)
			}
		}
		return flows
	}).(map[facts.ExprID][]int)
}

func (s *scan) defaultExports() []facts.Binding {
	return slices.Concat(s.file.Bound(facts.ExportScope, facts.WholeModule), s.file.Bound(facts.ExportScope, "default"))
}

func (s *scan) followFlow(flow node) {
	switch target, value := flow.arg(0), flow.arg(1); {
	case !value.isRouter(), target.is(facts.Local) && target.expr().X != 0:
	case target.is(facts.DefRef):
		s.sameRouter(resultRouter(target.definition()), value.router())
	default:
		s.sameRouter(target.router(), value.router())
	}
}

func (n node) mayBeRouter() bool { return n.isRouter() || n.hasRouters && n.isUntypedParameter() }

func (s *scan) passRouters(c call) {
	for position, arg := range c.positional() {
		if !arg.mayBeRouter() {
			continue
		}
		s.tentative = !arg.isRouter()
		for _, parameter := range c.parametersAt(position) {
			c.mount(arg.router(), parameter, "")
		}
	}
	s.tentative = false
}

// parametersAt names the routers that the functions which a call may run have at a position.
func (c call) parametersAt(position int) (parameters []router) {
	callee := c.callee()
	functions := c.Functions(callee.inRow().or(callee).site)
	if method, ok := callee.memberOfRow(); ok {
		functions = []facts.Symbol{method}
	} else if constructor, ok := c.constructor(); ok && len(functions) == 0 {
		functions = []facts.Symbol{constructor}
	}
	for _, fn := range functions {
		if c.parentOf(fn).Get().Label == graph.Interface {
			parameters = append(parameters, implementationRouter(fn, position))
		} else {
			parameters = append(parameters, parameterRouter(fn, position))
		}
	}
	list, _ := callee.plain().loopSource()
	for _, variable := range c.Named(list.site) {
		parameters = append(parameters, listedRouter(variable, position))
	}
	return parameters
}

// listedRouter is what is passed to each of the functions in a list.
func listedRouter(list facts.Symbol, position int) router {
	return router(fmt.Sprintf("listed %x %d", list.Get().ID, position))
}

// listFunctions follows list = append(list, register), by which files sign up to be given a router.
func (s *scan) listFunctions(c call) {
	for _, list := range s.Named(c.arg(0).site) {
		for _, item := range c.positional()[1:] {
			if fn, ok := item.function(); ok {
				for position := range int(fn.Get().Params.Count) {
					c.mount(listedRouter(list, position), parameterRouter(fn, position), "", "fallback")
				}
			}
		}
	}
}
