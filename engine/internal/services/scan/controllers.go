package scan

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// Class is the class that serves a decorated method: its own, or one that inherits it.
func (c Call) Class() facts.Symbol {
	if c.heir.File != nil {
		return c.heir
	}
	return c.ParentOf(c.From)
}

// InheritRoutes applies the running framework to the decorators that controllers inherit from interfaces and base classes.
func (s *Scan) InheritRoutes(isController func(facts.Symbol) bool) {
	serves := func(class facts.Symbol) bool {
		d := class.Get()
		return d.Label == graph.Class && !d.Flags.Has(graph.Abstract) && isController(class)
	}
	for class := range s.Defs {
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
					s.Send(method, 0, &signals.BaseHandler{})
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
func (s *Scan) overrider(class, inherited facts.Symbol) facts.Symbol {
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

func (s *Scan) routeDecorators(method facts.Symbol) []Node {
	return slices.DeleteFunc(s.DecoratorsOf(method), func(d Node) bool {
		return s.RuleFor(d) == nil || !d.Callee().IsFrom(s.Framework)
	})
}

func (s *Scan) RuleFor(decorator Node) func(Call) {
	for _, r := range s.family.rules[facts.DecoratorRef][decorator.LastName()] {
		if r.framework == s.Framework {
			return r.apply
		}
	}
	return nil
}

func (s *Scan) inherit(class, method facts.Symbol, decorators []Node) {
	for _, d := range decorators {
		s.RuleFor(d)(Call{Node: d, Name: d.LastName(), From: method, heir: class, Line: s.LineOf(class)})
	}
}

// ClassRoutes serves a decorated method at each of its paths, below each of its class's.
func (c Call) ClassRoutes(on Router, methods []string, classPaths, paths Node) {
	for _, outer := range classPaths.AnnotationTexts() {
		for _, inner := range paths.AnnotationTexts() {
			c.Route(on, methods, JoinSegments([]string{outer, inner}), c.From)
		}
	}
}

// InheritedDecorator finds a decorator on a class, or else on the nearest ancestor that has it.
func (s *Scan) InheritedDecorator(class facts.Symbol, names ...string) Node {
	if class.Get().Label.IsType() {
		ancestors, _ := s.Ancestors(class)
		for _, ancestor := range ancestors {
			if found := s.Decorator(ancestor, names...); found.Present() {
				return found
			}
		}
	}
	return s.At(s.File, 0)
}

// AnnotationTexts lists an annotation's paths. To give none is to give the empty one.
func (n Node) AnnotationTexts() (texts []string) {
	items := n.Each()
	if len(items) == 0 {
		return []string{""}
	}
	for _, item := range items {
		if item.Present() {
			texts = append(texts, n.Configured(item.Text()))
		}
	}
	return texts
}

func MethodOrClass(c Call, class facts.Symbol, name string) facts.Symbol {
	if method, ok := c.Method(class, name); ok {
		return method
	}
	return class
}

func AnnotationPath(annotation Node) Node {
	return annotation.Keyword("value", "path").Or(annotation.Arg(0))
}
