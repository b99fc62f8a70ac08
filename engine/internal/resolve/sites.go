package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// siteWriter gives every written name of a file its outcomes. None is passed over: what cannot be resolved is unsure.
type siteWriter struct {
	*unitWriter
	sites []graph.Site
	// current is the name at hand, and first is where the sites of its span start.
	current *facts.Occurrence
	first   int
	// twins has the first definition of each name in a scope.
	twins map[twinKey]facts.DefID
}

type twinKey struct {
	parent      facts.DefID
	owner, name string
	static      bool
}

func (w *unitWriter) addSites() {
	s := &siteWriter{unitWriter: w, sites: make([]graph.Site, 0, len(w.own.Occurrences)), twins: map[twinKey]facts.DefID{}}
	for i := range w.own.Occurrences {
		o := &w.own.Occurrences[i]
		if s.current != nil && s.current.Span != o.Span {
			s.closeSpan()
		}
		s.current = o
		switch o.Kind {
		case facts.OfLocal:
			s.add(graph.Local, 0)
		case facts.OfDef:
			s.addDefinition(symbol{w.own, o.Def})
		case facts.OfLabel:
			s.addLabel(site{w.own, o.Expr}, site{w.own, o.Call})
		default:
			s.addName(site{w.own, o.Expr}, site{w.own, o.Call})
		}
	}
	s.closeSpan()
	w.unit.Sites, w.unit.Words = graph.EncodeSites(s.sites), w.own.Words
}

func (s *siteWriter) add(outcome graph.Outcome, target graph.ID) {
	if outcome.Unsure() && s.steps < 0 {
		outcome = graph.BudgetSpent
	}
	o := s.current
	added := graph.Site{Span: o.Span, Role: o.Role, Form: o.Form, Outcome: outcome, Target: target}
	isSame := func(other graph.Site) bool {
		return other.Form == o.Form && other.Outcome == outcome && other.Target == target
	}
	if at := slices.IndexFunc(s.sites[s.first:], isSame); at >= 0 && o.Kind == facts.OfDef {
		s.sites = slices.Delete(s.sites, s.first+at, s.first+at+1)
	}
	if !slices.ContainsFunc(s.sites[s.first:], isSame) {
		s.sites = append(s.sites, added)
	}
}

func (s *siteWriter) addTargets(outcome graph.Outcome, targets []symbol) {
	for _, target := range targets {
		if target.file.IsPrelude() {
			s.add(graph.Outside, 0)
		} else {
			s.add(outcome, target.def().ID)
		}
	}
}

// closeSpan drops the doubts that come from an extractor's second reading of one name, such as a member that is also
// tried as an extension. Those about the key of a literal, or about other alternatives, are doubts of their own.
func (s *siteWriter) closeSpan() {
	span := s.sites[s.first:]
	if len(span) > 1 && slices.ContainsFunc(span, func(site graph.Site) bool { return site.Outcome <= graph.Local && site.Outcome != graph.OutsideMember }) {
		span = slices.DeleteFunc(span, func(site graph.Site) bool {
			isOwn := site.Form&graph.Shorthand != 0 || site.Role == graph.AttributeRole || site.Role == graph.KeyRole
			return site.Outcome.Unsure() && site.Outcome != graph.UnknownAlternative && !isOwn
		})
	}
	s.first += len(span)
	s.sites = s.sites[:s.first]
}

func (s *siteWriter) addDefinition(defined symbol) {
	d := defined.def()
	if d.Traits.Has(facts.TypeParameter) {
		s.add(graph.Local, 0)
		return
	}
	s.add(graph.Bound, d.ID)
	ties := s.namesakesOf(defined)
	if owner := s.ownerOf(defined.id); owner.exists() {
		switch {
		case d.Flags.Has(graph.Constructor) || d.Name == owner.def().Name:
			if d.Name == owner.def().Name && d.Label.IsCallable() && s.ownRules.Typing != facts.Structural {
				ties = append(ties, owner)
			}
		case s.ownRules.Typing == facts.Structural:
			ties = append(ties, s.embeddedAs(defined, owner)...)
		case !d.Label.IsType():
			ties = append(ties, s.overridden(defined, owner)...)
		}
	}
	if owner := s.ownerOf(defined.id); owner.exists() && !d.Flags.Has(graph.Constructor|graph.Static) && s.ownRules.Typing != facts.Structural {
		s.addOutsideBases(owner, d.Name)
	}
	s.addTargets(graph.Tied, slices.DeleteFunc(ties, func(tie symbol) bool { return tie == defined }))
}

// addOutsideBases records the members from outside that a member may stand in for.
func (s *siteWriter) addOutsideBases(owner symbol, name string) {
	l := s.lineageOf(owner)
	for _, base := range slices.Concat(l.ancestors[1:], l.others) {
		if path := externalPath(base); path != "" {
			s.add(graph.OutsideMember, graph.OutsideID(lastName(path), name))
		}
	}
}

// addOutside is for a name that means nothing of the repository's, though a member of a named type may lead to one.
func (s *siteWriter) addOutside(name string, receiver *value) {
	for _, item := range receiver.alternatives() {
		path := externalPath(item)
		if path == "" || item.kind == module || item.static || strings.HasSuffix(path, ")") || s.ownRules.Typing == facts.Structural {
			s.add(graph.Outside, 0)
		} else {
			s.add(graph.OutsideMember, graph.OutsideID(lastName(path), name))
		}
	}
}

// inEveryPart lists a member's definitions in all the types that a receiver joins, of which a look-up gives only the first.
func (s *siteWriter) inEveryPart(receiver *value, name string) (found []symbol) {
	for _, part := range receiver.items {
		if part.kind == union || part.kind == intersection {
			found = append(found, s.inEveryPart(part, name)...)
		} else if member := s.declared(part, name, facts.AnyMeaning); member != nil && !member.aliased && receiver.kind == intersection {
			found = append(found, s.namedBy(member)...)
		}
	}
	return found
}

// isArgumentOfOutside tells whether a value is, or is part of, what a function from outside expects.
func (s *siteWriter) isArgumentOfOutside(value site) bool {
	for value.id != 0 && value.expr().Kind != facts.Argument {
		value = value.at(value.expr().X)
	}
	if value.id == 0 {
		return false
	}
	callee := s.callee(value.at(value.expr().X))
	return (callee.kind == external || callee.kind == module) && callee.doubt != graph.UnresolvedImport
}

// embeddedAs is the type that an embedded field takes its name from.
func (s *siteWriter) embeddedAs(field, owner symbol) []symbol {
	if d := field.def(); d.Type != 0 && slices.Contains(owner.file.List(owner.def().Bases), d.Type) {
		return s.namedBy(s.eval(site{field.file, d.Type}))
	}
	return nil
}

// namesakesOf lists the other definitions of what is one thing to the language: signatures, parts and variants.
func (s *siteWriter) namesakesOf(defined symbol) (found []symbol) {
	d := defined.def()
	switch {
	case d.Label.IsType() && s.ownRules.TypeParts == facts.PartialTypes:
		return slices.Clone(s.parts(defined))
	case d.Label.IsCallable() && s.ownRules.Overloading.Exists():
		return nil
	}
	key := twinKey{d.Parent, s.own.BaseName(d.Owner), d.Name, d.Flags.Has(graph.Static)}
	first, seen := s.twins[key]
	if !seen {
		s.twins[key] = defined.id
	} else if parent := &s.own.Defs[d.Parent]; !parent.Label.IsCallable() || (symbol{s.own, first}).def().Traits.Has(facts.Declaration) {
		found = append(found, symbol{s.own, first})
	}
	return found
}

func (s *siteWriter) addName(name, call site) {
	e := name.expr()
	v := s.eval(name)
	if s.current.Role == graph.CallRole || s.current.Role == graph.TypeRole {
		v = s.asDecorator(name, v)
	}
	targets := s.namedBy(v)
	if call.id != 0 {
		targets = s.calledBy(call, targets)
	}
	outcome := graph.Bound
	if isAliased(name, v) {
		// A literal that is expected to be of its own type, as an argument for a type parameter is, says nothing of its keys.
		if s.current.Role == graph.KeyRole || s.current.Role == graph.AttributeRole {
			s.add(graph.UnknownReceiver, 0)
			return
		}
		outcome = graph.Aliased
	}
	receiver := unknownValue
	if e.Kind == facts.Member {
		receiver = s.eval(name.at(e.X))
	}
	if s.ownRules.Typing == facts.Duck && outcome == graph.Bound && receiver.kind != tuple {
		targets = append(targets, s.inEveryPart(receiver, e.Text)...)
	}
	if slices.ContainsFunc(targets, func(target symbol) bool { return target.file.IsPrelude() }) {
		s.addOutside(e.Text, receiver)
	}
	s.addTargets(outcome, slices.DeleteFunc(slices.Clone(targets), func(target symbol) bool { return target.file.IsPrelude() }))
	if s.isOpenToAnyType(v) && !v.sym.hasNode() {
		s.add(graph.OutsideMember, graph.OutsideID("", e.Text))
	}
	switch isKey := s.current.Role == graph.KeyRole || s.current.Role == graph.AttributeRole; {
	case len(targets) == 0 && isKey && s.isArgumentOfOutside(name):
		s.add(graph.UnknownCallee, 0)
	case len(targets) == 0:
		s.addUnbound(e, v, receiver)
	case e.Kind == facts.Member && (receiver.doubt == graph.UnknownAlternative || s.lacksInSome(receiver, e.Text)):
		s.add(graph.UnknownAlternative, 0)
	}
}

// isAliased tells a member that is another name for something, as run is in { run: start }.
func isAliased(name site, v *value) bool {
	return name.expr().Kind == facts.Member && (v.aliased || slices.ContainsFunc(v.items, func(item *value) bool { return item.aliased && v.kind == union }))
}

// asDecorator gives a name that is not known the meaning that it has with the ending of decorators.
func (s *siteWriter) asDecorator(name site, v *value) *value {
	if s.ownRules.DecoratorSuffix == "" || len(s.namedBy(v)) > 0 {
		return v
	}
	return s.decorator(name)
}

// lacksInSome tells whether nothing is known of a member in one of a receiver's alternatives.
func (s *siteWriter) lacksInSome(receiver *value, name string) bool {
	return receiver.kind == union && slices.ContainsFunc(receiver.items, func(item *value) bool {
		return item.kind == unknown || (item.opaque && s.declared(item, name, facts.AnyMeaning) == nil)
	})
}

// calledBy narrows what a called name can mean by the arguments. A constructor is meant too where it has its type's name.
func (s *siteWriter) calledBy(call site, named []symbol) (targets []symbol) {
	if !s.ownRules.Overloading.Exists() && s.ownRules.Overloading != facts.Checked {
		return named
	}
	callee := s.callee(call)
	if callee.origin.exists() {
		return []symbol{callee.origin}
	}
	for _, v := range callee.alternatives() {
		var candidates []*value
		switch {
		case v.origin.exists():
			targets = append(targets, v.origin)
		case v.kind == function || v.kind == overloads:
			candidates = v.overloadItems()
		case v.kind == typed && v.static:
			targets = append(targets, v.sym)
			candidates = slices.DeleteFunc(s.constructors(v), func(fn *value) bool { return fn.sym.def().Name != v.sym.def().Name })
		case v.kind != external:
			targets = append(targets, named...)
		}
		for _, fn := range s.implementations(s.choose(candidates, call), candidates) {
			targets = append(targets, fn.sym)
		}
	}
	return targets
}

// addUnbound is for a name that leads to no definition.
func (s *siteWriter) addUnbound(e *facts.Expr, v, receiver *value) {
	isForeign := func(item *value) bool {
		return item.kind == nothing || (!item.opaque && (item.kind == external || item.kind == module))
	}
	switch {
	case v.kind == module && v.module.File != "":
		s.add(graph.Bound, facts.ModuleID(v.module.File))
	case e.Kind == facts.Module:
		s.add(graph.Outside, 0)
	case receiver.doubt == graph.UnknownAlternative:
		s.add(graph.UnknownAlternative, 0)
	case receiver.kind != module && s.declared(receiver, e.Text, facts.AnyMeaning) != nil:
		s.add(graph.Local, 0)
	case s.current.Role == graph.KeyRole && s.ownRules.IndexMember != "" && isDescribed(orUnknown(s.declared(receiver, s.ownRules.IndexMember, facts.AnyMeaning))):
		s.add(graph.Local, 0)
	case s.current.Role == graph.KeyRole && s.ownRules.Typing == facts.Duck && isDescribed(receiver):
		s.add(graph.UnknownMember, 0)
	case v.doubt == graph.UnresolvedImport || (receiver.kind == module && !v.known()):
		s.add(graph.UnresolvedImport, 0)
	case v.doubt == graph.UnknownName && e.Kind == facts.Member:
		s.add(graph.UnknownReceiver, 0)
	case v.doubt == graph.UnknownName || (e.Kind == facts.Name && externalPath(v) == e.Text && v.module == nil) || (e.Kind == facts.Name && v.kind == module && v.module.relative != facts.NoScope):
		s.add(graph.UnknownName, 0)
	case !slices.ContainsFunc(v.alternatives(), func(item *value) bool { return !isForeign(item) }):
		s.addOutside(e.Text, receiver)
	case e.Kind != facts.Member && v.kind > module:
		s.add(graph.Local, 0)
	case e.Kind != facts.Member:
		s.add(graph.UnknownName, 0)
	case s.isClosed(receiver):
		s.addOutside(e.Text, receiver)
	case isDescribed(receiver):
		s.add(graph.UnknownMember, 0)
	default:
		s.add(graph.UnknownReceiver, 0)
	}
}

// isClosed tells whether a receiver's type is named and from outside, so that its own members are too, whatever it holds.
func (s *siteWriter) isClosed(receiver *value) bool {
	if receiver.kind != typed || !receiver.sym.file.IsPrelude() {
		return false
	}
	return !s.ownRules.Typing.IsOpen() && s.ownRules.DerefMember == "" && !s.ownRules.ImplicitReceivers
}

// addLabel resolves the name of an argument: it is a parameter's, or that of a field which the call sets.
func (s *siteWriter) addLabel(label, call site) {
	if call.id == 0 {
		s.add(graph.UnknownReceiver, 0)
		return
	}
	name := label.expr().Text
	for _, callee := range s.callee(call).alternatives() {
		switch fields, isParameter := s.labelled(callee, name); {
		case fields != nil:
			s.addTargets(graph.Bound, fields)
		case isParameter:
			s.add(graph.Local, 0)
		case (callee.kind == external || callee.kind == module) && !callee.opaque && callee.doubt == 0 && !s.ownRules.Typing.IsOpen():
			s.add(graph.Outside, 0)
		default:
			s.add(graph.UnknownReceiver, 0)
		}
	}
}

// labelled finds the fields that an argument's label sets, or else tells whether it names a parameter.
func (r *resolver) labelled(callee *value, label string) (fields []symbol, isParameter bool) {
	candidates := r.signatures(callee)
	if constructs(callee) {
		candidates = r.constructors(callee)
		made := instanceOf(callee)
		fields = r.namedBy(cmp.Or(r.declared(made, label, facts.ValueMeaning), r.declared(made, label, facts.AnyMeaning), unknownValue))
	}
	isParameter = slices.ContainsFunc(candidates, func(fn *value) bool {
		return slices.ContainsFunc(fn.params(), func(p facts.Param) bool { return p.Name == label && !p.Variadic })
	})
	if isParameter && fields != nil && !fields[0].def().Traits.Has(facts.FromParameter) {
		fields = nil
	}
	return fields, isParameter
}

// addLabels links a construction to the fields that it sets by name.
func (w *unitWriter) addLabels(ref *facts.Ref, call site, callee *value) {
	for _, arg := range call.args() {
		if label := call.at(arg).expr(); label.Kind == facts.Named && constructs(callee) {
			fields, _ := w.labelled(callee, label.Text)
			for _, field := range fields {
				w.linkRef(ref, field, graph.Writes, graph.ByType)
			}
		}
	}
}
