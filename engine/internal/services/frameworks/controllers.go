package frameworks

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// class is the class that serves a decorated method: its own, or one that inherits it.
func (c call) class() facts.Symbol {
	if c.heir.File != nil {
		return c.heir
	}
	return c.parentOf(c.from)
}

// inheritRoutes applies the running framework to the decorators that controllers inherit from interfaces and base classes.
func (s *scan) inheritRoutes(isController func(facts.Symbol) bool) {
	serves := func(class facts.Symbol) bool {
		d := class.Get()
		return d.Label == graph.Class && !d.Flags.Has(graph.Abstract) && isController(class)
	}
	for class := range s.defs {
		if class.Get().Bases.Count == 0 || !serves(class) {
			continue
		}
		ancestors, _ := s.Ancestors(class)
		routed := map[string]facts.Symbol{}
		for _, ancestor := range ancestors {
			for _, method := range s.Methods(ancestor) {
				decorators := s.routeDecorators(method)
				if len(decorators) == 0 {
					continue
				}
				if ancestor != class && !serves(ancestor) {
					s.signal(graph.InheritedRouteSignal, method.Get().Name, method, 0, graph.NewProps())
				}
				if nearest, overridden := routed[contractName(method)]; !overridden || nearest == ancestor {
					routed[contractName(method)] = ancestor
					if ancestor != class {
						s.inherit(class, method, decorators)
					}
				}
			}
		}
	}
}

// overrider is what runs in a class for a method that it inherits. An overload with other parameters does not.
func (s *scan) overrider(class, inherited facts.Symbol) facts.Symbol {
	ancestors, _ := s.Ancestors(class)
	for _, ancestor := range ancestors {
		for _, method := range s.Methods(ancestor) {
			if contractName(method) == contractName(inherited) {
				return method
			}
		}
	}
	return inherited
}

func (s *scan) routeDecorators(method facts.Symbol) []node {
	return slices.DeleteFunc(s.decoratorsOf(method), func(d node) bool {
		return s.ruleFor(d) == nil || !d.callee().isFrom(s.framework)
	})
}

func (s *scan) ruleFor(decorator node) func(call) {
	for _, r := range s.family.rules[facts.DecoratorRef][decorator.lastName()] {
		if r.framework == s.framework {
			return r.apply
		}
	}
	return nil
}

func (s *scan) inherit(class, method facts.Symbol, decorators []node) {
	for _, d := range decorators {
		s.ruleFor(d)(call{node: d, name: d.lastName(), from: method, heir: class, line: s.lineOf(class)})
	}
}

// classRoutes serves a decorated method at each of its paths, below each of its class's.
func (c call) classRoutes(on router, methods []string, classPaths, paths node) {
	for _, outer := range classPaths.annotationTexts() {
		for _, inner := range paths.annotationTexts() {
			c.route(on, methods, joinSegments([]string{outer, inner}), c.from)
		}
	}
}

// inheritedDecorator finds a decorator on a class, or else on the nearest ancestor that has it.
func (s *scan) inheritedDecorator(class facts.Symbol, names ...string) node {
	if class.Get().Label.IsType() {
		ancestors, _ := s.Ancestors(class)
		for _, ancestor := range ancestors {
			if found := s.decorator(ancestor, names...); found.exists() {
				return found
			}
		}
	}
	return s.at(s.file, 0)
}

// annotationTexts lists an annotation's paths. To give none is to give the empty one.
func (n node) annotationTexts() (texts []string) {
	items := n.each()
	if len(items) == 0 {
		return []string{""}
	}
	for _, item := range items {
		if item.exists() {
			texts = append(texts, n.configured(item.text()))
		}
	}
	return texts
}
