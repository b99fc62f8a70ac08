package impact

import (
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact/lex"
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
	meaning meaning
	// signature is set for what can be called.
	signature signature
	// isCode is false in a document or in settings, and isLocal is true inside a function.
	isCode, isLocal bool
	// matched says that it has been found in the other version.
	matched bool
}

func (d *definition) localName() string { return graph.Qualify(d.owner, d.Name) }

func lastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func newDefinition(f *facts.File, at int, owner string) *definition {
	def, detail := &f.Defs[at], f.Details[at]
	d := &definition{owner: owner, family: f.Family, Node: graph.Node{
		ID: def.ID, Label: def.Label, Flags: def.Flags, Name: def.Name, Qualifier: f.Qualifier, File: f.Path,
		StartLine: detail.StartLine, EndLine: detail.EndLine, Props: detail.Props,
	}}
	d.isCode = lex.For(f.Language) != nil || f.Tier == graph.Typed || def.Label.IsCallable()
	for parent := def.Parent; parent != 0 && !d.isLocal; parent = f.Defs[parent].Parent {
		d.isLocal = f.Defs[parent].Label.IsCallable() && !f.Defs[parent].Traits.Has(facts.Hidden)
	}
	if def.Label.IsCallable() {
		d.signature = signatureOf(f, def, d)
	}
	return d
}

// outline is one version of a file. The module's own text and meaning leave its imports out.
type outline struct {
	module      *definition
	definitions []*definition
	imports     map[string]string
	uses        importUse
	// whole is the meaning of all its code but the imports; zero where the syntax is not known.
	whole meaning
	// isCode is false of documents, settings and data.
	isCode bool
}

func newOutline(f *facts.File, text string) *outline {
	lines := strings.Split(text, "\n")
	o := &outline{imports: importsOf(f), uses: newImportUse(f), isCode: lex.For(f.Language) != nil}
	// owners has, for each line from 0, the innermost definition around it; nil for the top level.
	owners, names := make([]*definition, len(lines)), make([]string, len(f.Defs))
	firstLine := map[*definition]int{}
	for i := range f.Defs {
		def := &f.Defs[i]
		names[i] = names[def.Parent]
		if def.Traits.Has(facts.Hidden) {
			continue
		}
		d := newDefinition(f, i, graph.Qualify(names[def.Parent], f.BaseName(def.Owner)))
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
	o.findMeanings(f, text, owners)
	return o
}

// claim takes the definition's lines, with the comments and decorators right above, and returns the first.
// A field leaves its lines to its type, which it is a part of.
func (d *definition) claim(lines []string, owners []*definition) (first int) {
	end := min(max(d.EndLine, 1), len(lines))
	first = min(max(d.StartLine, 1), end) - 1
	around := owners[first]
	for first > 0 {
		above := startOfDecorator(lines, first-1)
		if owners[above] != around || (around != nil && above < around.StartLine) || !isPreamble(lines[above]) {
			break
		}
		first = above
	}
	d.lines = lines[first:end]
	for line := first; line < end && d.Label != graph.Field; line++ {
		owners[line] = d
	}
	return first
}

// startOfDecorator is the first line of the decorator whose closing bracket stands on a line, or else that line.
func startOfDecorator(lines []string, last int) int {
	const longestDecorator = 200
	text := strings.TrimLeft(lines[last], " \t")
	if !strings.HasPrefix(text, ")") && !strings.HasPrefix(text, "})") && !strings.HasPrefix(text, "])") {
		return last
	}
	indent := lines[last][:len(lines[last])-len(text)]
	for at := last - 1; at >= max(0, last-longestDecorator); at-- {
		rest, _ := strings.CutPrefix(lines[at], indent)
		if strings.HasPrefix(rest, "@") {
			return at
		}
		if rest != "" && rest[0] != ' ' && rest[0] != '\t' {
			break
		}
	}
	return last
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
		words := slices.Collect(mentions.Words(line[:min(len(line), 80)]))
		if owners[i] == nil && len(words) > 0 && !mentions.IsComment(line) && !imports[i] && words[0] != "import" {
			o.module.ownText = extend(o.module.ownText, hashes[i])
		}
	}
}
