package selection

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// proof is a name that an edge accounts for: on one line, or with line 0 anywhere in a symbol.
type proof struct {
	word  word
	line  int32
	owner vertex
}

// addEdges follows a file's edges in the graph, and returns the names that they account for.
func (b *builder) addEdges(s *source) map[proof]bool {
	proven := make(map[proof]bool, len(s.mentions))
	for _, id := range s.nodes {
		proven[proof{word: b.symbols[id].word, owner: s.owner(int32(b.g.StartLine(id)))}] = true
		for e := range b.g.Out(id, uses|snapshot.Types(graph.Imports, graph.Override, graph.ListensOn)) {
			from, to := vertex(id), vertex(e.To)
			switch e.Type {
			case graph.Imports:
				b.addImport(s, e.To)
				proven[proof{word: b.symbols[to].word, owner: none}] = true
			case graph.Override:
				b.linkIf(to, b.classOf(from), from, Proven)
			case graph.ListensOn:
				b.link(to, from, ByRequest)
			default:
				b.addUse(s, e, proven)
			}
		}
	}
	return proven
}

func (b *builder) addUse(s *source, e snapshot.Edge, proven map[proof]bool) {
	to, last := vertex(e.To), none
	settles := b.settles(s, e)
	lines := e.Lines()
	if lines == nil {
		lines = []int{0}
	}
	for _, line := range lines {
		from := vertex(e.From)
		// What a variable's value or a decorator's argument names is needed only with that definition.
		if b.symbols[from].label.IsContainer() {
			from = s.owner(int32(line))
		}
		if settles {
			proven[proof{word: b.symbols[to].word, line: int32(line)}] = true
		}
		proven[proof{word: b.symbols[to].word, owner: from}] = true
		if from == last {
			continue
		}
		last = from
		switch isValue := e.Type == graph.CallReference || e.Type == graph.UsesType; {
		case b.symbols[to].handles && isValue && b.requests.registers(s, from, to):
		case b.symbols[to].source == nil:
			b.link(from, to, ByRequest)
		default:
			b.link(from, to, Proven)
		}
	}
	if b.symbols[to].handles && s.isTestCode {
		for _, member := range b.members[to] {
			b.link(vertex(e.From), member, ByName)
		}
	}
}

// settles tells whether an edge's target, with its overrides, is all that the name at its site can mean.
func (b *builder) settles(s *source, e snapshot.Edge) bool {
	if e.Evidence >= graph.ByAlternatives {
		return false
	}
	class := b.classOf(vertex(e.To))
	if class == none || (s.family != "python" && s.family != "javascript") {
		return true
	}
	// Here any object with the right members can stand for an interface.
	label := b.symbols[class].label
	return label != graph.Interface && label != graph.Type && !b.symbols[e.To].flags.Has(graph.Abstract)
}

func (b *builder) addImport(s *source, imported snapshot.NodeID) {
	if to := b.symbols[imported].source; to != nil {
		b.link(s.loaded, to.loaded, ByImport)
	} else if b.g.Label(imported) == graph.Folder || b.g.Label(imported) == graph.Project {
		b.link(s.loaded, b.packageIn(path.Clean(b.g.File(imported)), s.family), ByImport)
	}
}

// packageIn is the vertex of loading the files of a folder together.
func (b *builder) packageIn(folder, family string) vertex {
	key := nameKey{word: wordOf(folder), family: "package of " + family}
	if _, known := b.names[key]; !known {
		b.names[key] = b.newVertex()
	}
	return b.names[key]
}

// addStructure links symbols with what holds them, and with what comes along without being named.
func (b *builder) addStructure(s *source) {
	if s.role != isCode {
		return
	}
	b.addPackage(s)
	for _, id := range s.nodes[2:] {
		v, sym := vertex(id), &b.symbols[id]
		b.link(v, s.loaded, ByImport)
		switch class := b.classOf(v); {
		case class != none:
			b.link(v, class, Proven)
			b.addMember(class, v)
		case sym.parent != none:
			if !sym.handles || s.isTestCode {
				b.link(sym.parent, v, Proven)
			}
		case b.runsOnLoad(v):
			b.link(s.loaded, v, ByImport)
		}
		if sym.label.IsType() && b.isFoundThroughBase(v) {
			for _, base := range b.relatives(v, false) {
				b.link(base, v, ByName)
			}
		}
	}
}

func (b *builder) addPackage(s *source) {
	folder := path.Dir(s.path)
	switch s.family {
	case "go":
		b.link(s.loaded, b.packageIn(folder, s.family), ByImport)
		if !s.isTestCode {
			b.link(b.packageIn(folder, s.family), s.loaded, ByImport)
		}
	case "python":
		if path.Base(s.path) == "__init__.py" {
			folder = path.Dir(folder)
		}
		if parent := b.byPath[path.Join(folder, "__init__.py")]; parent != nil {
			b.link(s.loaded, parent.loaded, ByImport)
		}
	}
}

func (b *builder) addMember(class, member vertex) {
	sym := &b.symbols[member]
	switch {
	case sym.handles && !sym.flags.Has(graph.Test):
	case !sym.label.IsCallable():
		b.link(class, member, Proven)
	case sym.flags.Has(graph.Test):
		b.link(class, member, Proven)
	case b.isCalledUnseen(member):
		b.link(class, member, ByName)
	}
}

// hooks are the methods that runtimes and common libraries call on any object that has them.
var hooks = func() map[word]bool {
	set := map[word]bool{}
	for _, name := range strings.Fields(`
		read readline readinto write writelines flush close seek tell fileno isatty keys items values run call emit
		toString toJSON valueOf then next render constructor
		to_s to_str to_a to_h to_hash to_json as_json to_proc each inspect hash eql initialize method_missing respond_to_missing
		equals hashCode compareTo compare iterator hasNext apply accept invoke
		ToString Equals GetHashCode CompareTo Dispose DisposeAsync GetEnumerator jsonSerialize count getIterator
		String GoString Error Unwrap Is As Format Len Less Swap Push Pop Read Write Close Flush Seek ReadFrom WriteTo WriteString ServeHTTP
		RoundTrip Header WriteHeader Hijack Scan Value Set Type Open Stat MarshalJSON UnmarshalJSON MarshalText UnmarshalText
		MarshalYAML UnmarshalYAML MarshalXML UnmarshalXML MarshalBinary UnmarshalBinary IsZero drop fmt deinit`) {
		set[wordOf(name)] = true
	}
	return set
}()

// isCalledUnseen tells a method that code outside the repository may call on any instance of its type.
func (b *builder) isCalledUnseen(method vertex) bool {
	sym, name := &b.symbols[method], b.g.Name(snapshot.NodeID(method))
	switch {
	case sym.flags.Has(graph.Constructor), strings.HasPrefix(name, "__") && (strings.HasSuffix(name, "__") || sym.source.family == "php"):
		return true
	case hooks[sym.word], name == "" || !isWordStart(name[0]), strings.HasPrefix(name, "operator"):
		return true
	case sym.flags.Has(graph.OverridesExternal):
		return !sym.isUsedOutside || sym.callsSuper || sym.source.family != "python"
	case sym.source.family == "go":
		return sym.flags.Has(graph.Exported) && !sym.isUsed
	}
	return sym.flags.Has(graph.Decorated) && b.isRegistered(method)
}

func isWordStart(c byte) bool {
	return c == '_' || c == '#' || c == '$' || c >= 0x80 || (c|0x20 >= 'a' && c|0x20 <= 'z')
}

// runsOnLoad tells a top-level definition that loading its module may be the only way to.
func (b *builder) runsOnLoad(v vertex) bool {
	sym := &b.symbols[v]
	switch {
	case sym.handles, sym.flags.Has(graph.TestCase):
		return false
	case sym.label == graph.Variable:
		return !sym.isUsed
	case sym.source.family == "go":
		return sym.word == wordOf("init")
	}
	return sym.flags.Has(graph.Decorated) && b.isRegistered(v)
}

// calledByName are the decorators whose definition runs only where its name is written.
var calledByName = strings.Fields("property cached_property getter setter deleter overload override Override Deprecated SuppressWarnings " +
	"fixture filter simple_tag inclusion_tag tag stringfilter template_filter shared_task task")

// isRegistered tells whether a decorator may hand a definition to code that calls it unseen.
func (b *builder) isRegistered(v vertex) bool {
	decorators := b.g.Props(snapshot.NodeID(v)).Texts("decorators")
	namesIt := func(decorator string) bool { return slices.Contains(calledByName, lastPart(decorator)) }
	if slices.ContainsFunc(decorators, namesIt) && (len(decorators) == 1 || b.symbols[v].source.family == "python") {
		return false
	}
	return !b.symbols[v].isUsed || slices.ContainsFunc(decorators, func(decorator string) bool {
		name := strings.ToLower(lastPart(decorator))
		return name == "receiver" || name == "connect" || name == "on" || strings.Contains(name, "regist") || strings.Contains(name, "listen") || strings.Contains(name, "subscribe")
	})
}

func lastPart(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// isFoundThroughBase tells a class that a container, or a base which keeps its subclasses, may supply without its name.
func (b *builder) isFoundThroughBase(class vertex) bool {
	sym := &b.symbols[class]
	if sym.flags.Has(graph.Test) || sym.handles {
		return false
	}
	bases := b.relatives(class, false)[1:]
	if family := sym.source.family; family == "jvm" || family == "csharp" || family == "php" {
		return len(bases) > 0 && (!sym.isUsed || sym.flags.Has(graph.Decorated))
	}
	return slices.ContainsFunc(bases, func(base vertex) bool {
		return slices.ContainsFunc(b.members[base], func(member vertex) bool {
			name := b.symbols[member].word
			return name == initSubclass || name == inherited
		})
	})
}

var initSubclass, inherited = wordOf("__init_subclass__"), wordOf("inherited")
