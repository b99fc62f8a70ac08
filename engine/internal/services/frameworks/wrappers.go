package frameworks

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Most programs reach a client through a function of their own. No file can see into another's functions, so each side
// tells its half: the wrapper sends a template with a slot for its parameter, its callers send their arguments, and the
// passes put the two together.

// calleeNames are those by which calls know a function: its own, and those of the methods that it implements.
func (s *scan) calleeNames(fn facts.Symbol) []string {
	names := []string{ownName(fn)}
	if fn.Get().Label != graph.Method {
		return names
	}
	if s.file.Family == goFamily {
		return append(names, spelling(fn))
	}
	if class := s.parentOf(fn); class.Get().Bases.Count > 0 {
		ancestors, _ := s.Ancestors(class)
		for _, base := range ancestors {
			if method, ok := s.Method(base, fn.Get().Name); ok && !slices.Contains(names, ownName(method)) {
				names = append(names, ownName(method))
			}
		}
	}
	return names
}

func ownName(d facts.Symbol) string { return strconv.FormatUint(uint64(d.Get().ID), 36) }

// spelling is what a Go interface's method has in common with those that implement it, which do not say so.
func spelling(method facts.Symbol) string {
	words := []string{method.Get().Name}
	for _, p := range method.File.ParamsOf(method.Get()) {
		words = append(words, p.Name)
	}
	return strings.Join(words, "/")
}

func contractName(method facts.Symbol) string {
	return fmt.Sprintf("%s/%d", strings.ReplaceAll(method.Get().Name, " ", ""), method.Get().Params.Count)
}

// slot stands for a parameter, or for an entry of the record that it is given.
func (n node) slot(entry, fallback string) string {
	if n.definition().Get().Name == "" && !n.hasRouters {
		return graph.Hole // a library calls the lambda
	}
	return graph.Slot(n.calleeNames(n.definition()), argumentKey(int(n.expr().Index), entry), fallback)
}

func argumentKey(position int, entry string) string {
	if entry == "" {
		return strconv.Itoa(position)
	}
	return fmt.Sprintf("%d.%s", position, strings.ToLower(entry))
}

func (n node) parameterDefault(steps *int) string {
	fn := n.definition()
	return n.to(fn.File.ParamsOf(fn.Get())[n.expr().Index].Default).partWithin(steps)
}

// assignment is one that the file's definitions do not keep.
type assignment struct{ target, value node }

// assignmentsTo lists the file's by the name of the field, or by the key of the setting.
func (s *scan) assignmentsTo(name string) []assignment {
	if s.assignments == nil {
		s.assignments = map[string][]assignment{}
		for _, ref := range s.file.Refs {
			if flow := s.at(s.file, ref.Expr); ref.Kind == facts.FlowRef {
				target := flow.arg(0)
				s.assignments[target.expr().Text] = append(s.assignments[target.expr().Text], assignment{target, flow.arg(1)})
			}
		}
	}
	return s.assignments[name]
}

// assignedHere is what this file first gives a field, as a constructor does.
func (n node) assignedHere() node {
	if n.site.File != n.file || !n.is(facts.Name) && !n.is(facts.Member) {
		return n.to(0)
	}
	for _, a := range n.assignmentsTo(n.expr().Text) {
		if fields := n.Named(n.site); len(fields) > 0 && slices.Equal(n.Named(a.target.site), fields) {
			return a.value
		}
	}
	return n.to(0)
}

// unassigned is the template of a name that has no value in the source.
func (n node) unassigned() string {
	if setting, ok := n.settingNamed(); ok {
		return setting
	}
	if !n.is(facts.Member) {
		return graph.Hole
	}
	switch owner := n.to(n.expr().X).plain(); {
	case owner.is(facts.Parameter):
		return owner.slot(n.expr().Text, graph.Hole)
	case owner.is(facts.Self): // a class leaves the field to those that extend it
		return graph.Slot([]string{ownName(owner.definition())}, n.expr().Text, graph.Hole)
	}
	return graph.Hole
}

// entryTemplate is that of a record's entry, where the record may be a parameter or take one in.
func (n node) entryTemplate(name, fallback string) string {
	switch record := n.origin(); {
	case !n.exists():
		return fallback
	case record.is(facts.Parameter):
		return record.slot(name, fallback)
	case !record.is(facts.List):
		return graph.Hole
	case record.named(name).exists():
		return record.named(name).argumentTemplate()
	default:
		for _, item := range record.items() {
			if item.is(facts.Spread) && item.plain().is(facts.Parameter) {
				return item.plain().slot(name, fallback)
			}
		}
	}
	return fallback
}

// argumentTemplate also reads a library's constant for an HTTP method.
func (n node) argumentTemplate() string {
	template := n.template()
	if value := n.origin(); template == graph.Hole && value.is(facts.Member) && methodIn(value.lastName()) != graph.AnyMethod && value.external() != "" {
		return methodIn(value.lastName())
	}
	return template
}

// returnedBy is the template of a call of the repository's function.
func (n node) returnedBy(fn facts.Symbol, steps *int) string {
	if d := fn.Get(); d.Label.IsCallable() && d.Value != 0 {
		if returned := n.at(fn.File, d.Value).partWithin(steps); returned != graph.Hole {
			arguments := graph.Arguments{}
			for _, arg := range n.argumentsFor(fn) {
				arguments[arg.key] = arg.partWithin(steps)
			}
			return graph.FillSlots(returned, func(p graph.OpenPart) string {
				if slices.Contains(p.Callees, ownName(fn)) {
					return arguments.Fill(p)
				}
				return p.String()
			})
		}
	}
	// A function that is given just a path puts a base before it, and one called combineUri or the like joins its arguments.
	if text := textsOf(n.items(), steps); len(text) == 1 && strings.HasPrefix(text[0], "/") {
		return graph.Hole + text[0]
	} else if len(text) == 2 && endsInAny(strings.ToLower(fn.Get().Name), "combineuri combineurl joinurl join_url urljoin url_join buildurl build_url") {
		return joinSegments(text)
	}
	return graph.Hole
}

// argument is what a call passes for a parameter, or for an entry of one, with the name of either.
type argument struct {
	node
	key, name string
}

func (n node) argumentsFor(fn facts.Symbol) (arguments []argument) {
	params := fn.File.ParamsOf(fn.Get())
	for position, arg := range n.items() {
		if arg.is(facts.Named) {
			position = slices.IndexFunc(params, func(p facts.Param) bool { return p.Name == arg.expr().Text })
		}
		if position < 0 || position >= len(params) || arg.is(facts.Spread) {
			continue
		}
		record := arg.plain()
		if !record.is(facts.List) || len(record.items()) > 0 && !slices.ContainsFunc(record.items(), node.isEntry) {
			arguments = append(arguments, argument{arg, argumentKey(position, ""), params[position].Name})
			continue
		}
		for _, entry := range record.items() {
			if name := entry.expr().Text; entry.is(facts.Named) {
				arguments = append(arguments, argument{entry, argumentKey(position, name), name})
			} else if entry.is(facts.Spread) {
				arguments = append(arguments, argument{entry, argumentKey(position, ""), "options"})
			}
		}
	}
	return arguments
}

func (n node) isEntry() bool { return n.is(facts.Named) || n.is(facts.Spread) }
