package impact

import (
	"context"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/mentions"
)

// Certainty says how surely a leftover meant the symbol that is gone.
type Certainty uint8

// The certainties, surest first.
const (
	// Used is code that meant the symbol, and now means nothing.
	Used Certainty = iota
	// Likely is code, a template or a setting whose name nothing else can account for.
	Likely
	// Possible may also mean something else of that name.
	Possible
	// Mentioned is in a comment or in prose.
	Mentioned
)

func (c Certainty) String() string { return [...]string{"used", "likely", "possible", "mention"}[c] }

// Leftover is a place that still names a symbol which is gone.
type Leftover struct {
	// Site has the symbol around the place if Enclosed is set.
	snapshot.Site
	Enclosed  bool
	File      string
	Certainty Certainty
}

// findLeftovers finds what still uses a name that is gone, to which no edge can lead any more.
// The text shows which files to look into, and their facts tell a use from a string or a local variable.
func (a *analysis) findLeftovers(ctx context.Context, symbols []Symbol) error {
	names, lost := map[string]bool{}, map[string][]*Symbol{}
	for i := range symbols {
		if s := &symbols[i]; s.losesItsName() {
			name := mentions.Bare(s.before.Name)
			names[name], lost[name] = true, append(lost[name], s)
		}
	}
	found, err := mentions.Find(ctx, a.g, a.read, names)
	var file *user
	for _, mention := range found {
		if a.g.Flags(mention.Owner).Has(graph.Generated) {
			continue
		}
		if path := a.g.File(mention.Owner); file == nil || file.path != path {
			file = a.readUser(ctx, path)
		}
		for _, s := range lost[mention.Name] {
			if file.stillUses(s, mention) {
				certainty := Used
				if s.before.owner != "" && len(a.g.Named(s.before.Name)) > 0 {
					certainty = Likely
				}
				s.Leftovers = append(s.Leftovers, Leftover{snapshot.Site{From: mention.Owner, Line: mention.Line}, true, file.path, certainty})
			}
		}
	}
	return err
}

// losesItsName leaves out what only a keyword or nothing calls by name, and what a move leaves within reach.
func (s *Symbol) losesItsName() bool {
	switch old := s.before; {
	case old == nil || old.Label == graph.Section || old.Flags.Has(graph.TestCase|graph.Constructor|graph.EntryPoint|graph.Generated):
		return false
	case s.Kind == Moved:
		return old.owner == "" && old.Qualifier != s.after.Qualifier
	case s.Kind == Renamed:
		return old.Name != s.after.Name
	}
	return s.Kind == Deleted
}

// use is a name in code, with what stands before it.
type use struct {
	// alone marks a name that its file does not bind, and member one that follows a dot.
	alone, member bool
	// module spells where an imported name, or a member of one, comes from; "" for any other.
	module string
}

type namedLine struct {
	name string
	line int
}

// user is a file that mentions a name that is gone.
type user struct {
	g                  *snapshot.Graph
	path, text, family string
	uses               map[namedLine][]use
}

// readUser gives no uses for a file that cannot be read or parsed, which the index reports already.
func (a *analysis) readUser(ctx context.Context, path string) *user {
	u := &user{g: a.g, path: path, uses: map[namedLine][]use{}}
	u.text, _, _ = a.read(path)
	if f := a.factsOf(ctx, path); f != nil {
		u.family = f.Family
		for _, ref := range f.Refs {
			u.note(f, ref.Expr, int(ref.Line))
		}
		for _, imported := range f.Imports {
			u.note(f, imported.Target, imported.Line)
		}
	}
	return u
}

// note records the names in a chain such as a.b().c.
func (u *user) note(f *facts.File, id facts.ExprID, line int) {
	for e := &f.Exprs[id]; ; e = &f.Exprs[e.X] {
		at := namedLine{mentions.Bare(e.Text), line}
		switch e.Kind {
		case facts.Name:
			u.uses[at] = append(u.uses[at], use{alone: len(f.Bound(facts.RootScope, e.Text)) == 0, module: importPath(f, e, maxImportSteps)})
			return
		case facts.Member:
			u.uses[at] = append(u.uses[at], use{member: true, module: importPath(f, &f.Exprs[e.X], maxImportSteps)})
		case facts.Local:
			if isImport := e.Index == 1; !isImport {
				return
			}
		case facts.Call, facts.New, facts.Apply, facts.Instance:
		default:
			return
		}
	}
}

// maxImportSteps ends the search in a file whose imports name each other.
const maxImportSteps = 12

// importPath spells the specifier and the members by which an expression is imported; "" when it is not.
func importPath(f *facts.File, e *facts.Expr, steps int) string {
	if steps == 0 {
		return ""
	}
	switch e.Kind {
	case facts.Module, facts.Namespace:
		return e.Text + " "
	case facts.Name:
		if bound := f.Bound(facts.RootScope, e.Text); len(bound) > 0 && bound[0].Imported {
			return importPath(f, &f.Exprs[bound[0].Value], steps-1)
		}
	case facts.Member, facts.Local, facts.FirstKnown, facts.Unwrap:
		if outer := importPath(f, &f.Exprs[e.X], steps-1); outer != "" {
			return outer + e.Text + " "
		}
	}
	return ""
}

// stillUses asks for a use of the right form, and for some sign that the file knew the definition: a shared name is no evidence.
func (u *user) stillUses(s *Symbol, at mentions.Mention) bool {
	old := s.before
	if old.family != u.family || s.Kind == Moved && u.seesFile(s.File) {
		return false
	}
	isUnique, folder := len(u.g.Named(old.Name)) == 0, path.Dir(old.File)
	isUnmistakable := isUnique && isCompound(old.Name)
	return slices.ContainsFunc(u.uses[namedLine{at.Name, at.Line}], func(each use) bool {
		switch {
		case old.owner != "":
			return (each.member || each.alone) && u.usesMember(old, at, isUnique)
		case each.module != "":
			// It may also come through the package around its module.
			return hasLastPart(each.module, old.Qualifier) || isUnmistakable || isUnique && hasLastPart(each.module, graph.Dotted(folder))
		case each.alone:
			return path.Dir(u.path) == folder || isUnmistakable || hasLastPart(u.text, old.Qualifier)
		}
		return isUnmistakable
	})
}

func (u *user) usesMember(old *definition, at mentions.Mention, isUnique bool) bool {
	knowsOwner := u.path == old.File || hasLastPart(u.text, old.owner)
	switch old.Label {
	case graph.Method:
		isUnproven := slices.Contains(u.g.Unproven(old.Name), snapshot.Site{From: at.Owner, Line: at.Line})
		return isUnproven && knowsOwner || isUnique && isCompound(old.Name)
	case graph.Field:
		return isUnique && knowsOwner
	}
	return isUnique && u.path == old.File
}

// seesFile tells whether this file is another, or imports from it.
func (u *user) seesFile(other string) bool {
	id, _ := u.g.ByID(graph.FileID(u.path))
	return u.path == other || slices.ContainsFunc(query.Neighbours(u.g, id, snapshot.Types(graph.Imports), false), func(imported snapshot.NodeID) bool {
		return u.g.File(imported) == other
	})
}

// hasLastPart tells whether a text has the last part of a dotted name as a word.
func hasLastPart(text, dotted string) bool {
	word := dotted[strings.LastIndexByte(dotted, '.')+1:]
	for rest := text; word != ""; {
		before, after, found := strings.Cut(rest, word)
		if !found {
			break
		}
		if (before == "" || !mentions.IsWordByte(before[len(before)-1])) && (after == "" || !mentions.IsWordByte(after[0])) {
			return true
		}
		rest = after
	}
	return false
}

// isCompound is true of a name of several words, which does not occur by chance.
func isCompound(name string) bool {
	name = strings.Trim(mentions.Bare(name), "_")
	return strings.Contains(name, "_") || name != strings.ToUpper(name) && strings.IndexFunc(name[1:], unicode.IsUpper) >= 0
}
