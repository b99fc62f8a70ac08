package impact

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/mentions"
)

// definition is a symbol in one version of a file.
type definition struct {
	graph.Node
	// owner is the dotted name of what encloses it or has it as a member, within its file.
	owner  string
	family string
	// lines run from its comment to its end. ownText identifies those of them that no inner definition takes.
	lines   []string
	ownText uint64
	// matched says that it has been found in the other version.
	matched bool
}

func (d *definition) localName() string { return graph.Qualify(d.owner, d.Name) }

// outline is one version of a file.
type outline struct {
	module      *definition
	definitions []*definition
	// imports identifies the lines that import; the module's ownText leaves them out.
	imports uint64
}

func newOutline(f *facts.File, text string) *outline {
	lines := strings.Split(text, "\n")
	o := &outline{}
	// owners has, for each line from 0, the innermost definition around it; nil for the top level.
	owners, names := make([]*definition, len(lines)), make([]string, len(f.Defs))
	firstLine := map[*definition]int{}
	for i := range f.Defs {
		def, detail := &f.Defs[i], f.Details[i]
		if names[i] = names[def.Parent]; def.Traits.Has(facts.Hidden) {
			continue
		}
		d := &definition{owner: graph.Qualify(names[def.Parent], f.BaseName(def.Owner)), family: f.Family, Node: graph.Node{
			ID: def.ID, Label: def.Label, Flags: def.Flags, Name: def.Name, Qualifier: f.Qualifier, File: f.Path,
			StartLine: detail.StartLine, EndLine: detail.EndLine, Props: detail.Props,
		}}
		if i == 0 {
			o.module = d
			continue
		}
		names[i], o.definitions = d.localName(), append(o.definitions, d)
		firstLine[d] = d.claim(lines, owners)
	}
	hashes := make([]uint64, len(lines))
	for i, line := range lines {
		if !isBlank(line) {
			hashes[i] = xxhash.Sum64String(line)
		}
	}
	for _, d := range o.definitions {
		d.hashOwnLines(firstLine[d], hashes, owners)
	}
	o.hashTopLevel(f, lines, hashes, owners)
	return o
}

// claim takes the definition's lines, with the comments and decorators right above, and returns the first.
// A field leaves its lines to its type, which it is a part of.
func (d *definition) claim(lines []string, owners []*definition) (first int) {
	end := min(max(d.EndLine, 1), len(lines))
	first = min(max(d.StartLine, 1), end) - 1
	around := owners[first]
	for first > 0 && owners[first-1] == around && (around == nil || first > around.StartLine) && isPreamble(lines[first-1]) {
		first--
	}
	d.lines = lines[first:end]
	for line := first; line < end && d.Label != graph.Field; line++ {
		owners[line] = d
	}
	return first
}

func isPreamble(line string) bool {
	line = strings.TrimSpace(line)
	return mentions.IsComment(line) || strings.HasPrefix(line, "@") || strings.HasPrefix(line, "#[")
}

// extend adds a line to a running hash. Blank lines have the hash 0, and do not count.
func extend(sum, line uint64) uint64 {
	if line == 0 {
		return sum
	}
	return (sum ^ line) * 0x9E3779B97F4A7C15
}

// hashOwnLines always counts the line that the definition starts on, which an inner one may share.
func (d *definition) hashOwnLines(first int, hashes []uint64, owners []*definition) {
	for line := first; line < first+len(d.lines); line++ {
		if d.Label == graph.Field || owners[line] == d || line == d.StartLine-1 {
			d.ownText = extend(d.ownText, hashes[line])
		}
	}
}

func (o *outline) hashTopLevel(f *facts.File, lines []string, hashes []uint64, owners []*definition) {
	imports := map[int]bool{}
	for _, imported := range f.Imports {
		imports[imported.Line-1] = true
	}
	for i, line := range lines {
		switch words := slices.Collect(mentions.Words(line[:min(len(line), 80)])); {
		case owners[i] != nil || len(words) == 0 || mentions.IsComment(line):
		case imports[i] || words[0] == "import" || words[0] == "package":
			o.imports = extend(o.imports, hashes[i])
		default:
			o.module.ownText = extend(o.module.ownText, hashes[i])
		}
	}
}
