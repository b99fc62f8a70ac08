package memories

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// Status is what has become of the code that a memory names, from best to worst.
type Status int

// The statuses.
const (
	// Outside is that of a link to a part of the repository that the project does not cover.
	Outside Status = iota
	Current
	Changed
	Gone
)

func (s Status) String() string { return [...]string{"outside", "current", "changed", "gone"}[s] }

// Link is a symbol that a memory names, as it is now.
type Link struct {
	QualifiedName, File string
	// Line is 0 for a symbol that is not in the graph, and Node then means nothing.
	Line   int
	Node   snapshot.NodeID
	Status Status
}

func linkTo(g *snapshot.Graph, id snapshot.NodeID, status Status) Link {
	return Link{g.QualifiedName(id), g.File(id), g.StartLine(id), id, status}
}

func storedLink(view *workspace.View, id snapshot.NodeID) notes.Link {
	g := view.Graph
	return notes.Link{Name: strings.TrimPrefix(g.QualifiedName(id), g.Project()+"."), File: g.File(id), Digest: sourceDigest(view, id)}
}

// sourceDigest is stored, so how it is made must not change. It ignores layout, and where the symbol is in its file.
func sourceDigest(view *workspace.View, id snapshot.NodeID) string {
	g := view.Graph
	text, current, err := view.Source(g.File(id))
	if err != nil || !current {
		return ""
	}
	return digestOfLines(text, g.StartLine(id), g.EndLine(id))
}

// hasDigest also accepts one of the text with its secrets in it, which is what notes of format 2 hold.
func hasDigest(view *workspace.View, id snapshot.NodeID, digest string) bool {
	g := view.Graph
	file, current, err := view.File(g.File(id))
	if err != nil || !current {
		return digest == ""
	}
	if digestOfLines(file.Text, g.StartLine(id), g.EndLine(id)) == digest {
		return true
	}
	if len(file.Hidden) == 0 {
		return false
	}
	data, err := source.Read(view.Project.Root, g.File(id))
	unmasked, _ := source.Decode(data)
	return err == nil && digestOfLines(unmasked, g.StartLine(id), g.EndLine(id)) == digest
}

func digestOfLines(text string, first, last int) string {
	hash, number := xxhash.New(), 0
	for line := range strings.Lines(text) {
		number++
		if number > last {
			break
		}
		if number >= first {
			_, _ = hash.WriteString(strings.Join(strings.Fields(line), ""))
		}
	}
	return strconv.FormatUint(hash.Sum64(), 16)
}

// rebased gives a link that was made in one folder of a repository as a project at another sees it.
func rebased(link notes.Link, from, to string) (_ notes.Link, inside bool) {
	if from == to {
		return link, true
	}
	if from != "" {
		link.File, link.Name = path.Join(from, link.File), graph.Dotted(from)+"."+link.Name
	}
	if to == "" {
		return link, true
	}
	link.File, inside = strings.CutPrefix(link.File, to+"/")
	if inside {
		link.Name = strings.TrimPrefix(link.Name, graph.Dotted(to)+".")
	} else {
		link.File = strings.Repeat("../", strings.Count(to, "/")+1) + link.File
	}
	return link, inside
}

// candidates returns the nodes that a link can mean now: those of its name in its file, or else those that it may have moved to.
func candidates(g *snapshot.Graph, link notes.Link) (ids []snapshot.NodeID, moved bool) {
	unmarked, _, _ := strings.Cut(link.Name, snapshot.TwinMark)
	ids = slices.DeleteFunc(g.InFile(link.File), func(id snapshot.NodeID) bool {
		if !strings.HasSuffix(unmarked, g.Name(id)) && !g.Label(id).IsContainer() {
			return true
		}
		current, _, _ := strings.Cut(strings.TrimPrefix(g.QualifiedName(id), g.Project()+"."), snapshot.TwinMark)
		return current != unmarked
	})
	if len(ids) > 0 {
		return ids, false
	}
	ids = g.Named(unmarked[strings.LastIndexByte(unmarked, '.')+1:])
	return ids[:min(len(ids), maxLinks)], true
}

func checkLink(view *workspace.View, link notes.Link) Link {
	g := view.Graph
	ids, moved := candidates(g, link)
	for _, id := range ids {
		if g.StartLine(id) > 0 && hasDigest(view, id, link.Digest) {
			return linkTo(g, id, Current)
		}
	}
	if moved {
		return Link{QualifiedName: g.Project() + "." + link.Name, File: link.File, Status: Gone}
	}
	return linkTo(g, ids[0], Changed)
}
