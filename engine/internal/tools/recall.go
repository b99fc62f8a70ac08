package tools

import (
	"fmt"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace"
)

type recallArgs struct {
	Query   string `arg:"query,required" help:"A question, some words, or the names of symbols."`
	Limit   int    `arg:"limit" default:"8" min:"1" max:"50" help:"The most hits."`
	Budget  int    `arg:"budget" default:"2000" min:"1" max:"100000" help:"The size to keep the answer within, in tokens of four bytes. The list of hits is always whole." brief:"tokens"`
	Project string `arg:"project"`
}

func init() {
	register(Tool{
		Name: "recall", Profiles: []Profile{Default, Context},
		Description: "Start here for \"how does X work?\": the most relevant symbols, files and memories, with the calls that join them, their dependants and key source.",
		Details: "Hits are ranked by words, by meaning and by their neighbours in the graph. " +
			"The budget goes to memories first, then call paths, dependants and source.",
	}, recall)
}

const (
	bytesPerToken = 4
	// frameBytes allows for the names of the parts and for the notices.
	frameBytes    = 320
	maxPathHops   = 3
	maxDependants = 3
	// Source is shown for the first few hits, and for others that score this share of the best.
	leastKeyHits = 3
	keyScore     = 0.6
	// A type's first lines say what it is, and its methods that matter are hits of their own.
	maxTypeLines = 20
	// A piece of source shorter than this is not worth its heading.
	leastSourceBytes = 240
)

// recaller is one call of recall.
type recaller struct {
	*call
	view *workspace.View
	g    *snapshot.Graph
	// key is the start of hits: those whose source is worth its tokens.
	hits, key []snapshot.NodeID
	// room is how many bytes of the budget are left.
	room int
	cut  bool
}

func recall(c *call, args recallArgs) (_ *object, err error) {
	r := &recaller{call: c}
	if r.view, err = c.view(args.Project); err != nil {
		return nil, err
	}
	if r.g, err = c.layered(r.view, 0, graph.Memory); err != nil {
		return nil, err
	}
	c.admitUnindexed(r.view)
	results := newRecords("qualified_name", "label", "file_path", "start_line", "score")
	named := namedSymbols(r.g, args.Query, !strings.Contains(strings.TrimSpace(args.Query), " "))
	for _, hit := range c.wordIndex(r.view, r.g, args.Query, rank.ByMeaning).Recall(args.Query, named, args.Limit) {
		id := hit.Node
		if r.hits = append(r.hits, id); hit.Score >= keyScore || len(r.key) < leastKeyHits {
			r.key = r.hits
		}
		results.add(r.g.QualifiedName(id), r.g.Label(id).String(), r.g.File(id), r.g.StartLine(id), rounded(hit.Score))
	}
	if r.hits == nil {
		return newObject().set("results", results).set("summary", "nothing matches; try other words, or the name of a symbol or file"), nil
	}
	paths := r.paths()
	answer := newObject().set("results", results).set("summary", r.summary(len(paths)))
	r.room = args.Budget*bytesPerToken - r.size(answer) - frameBytes
	answer.setIf("memories", within(r, r.memories(), r.room/2))
	answer.setIf("paths", within(r, paths, r.room/4))
	answer.setIf("used_by", within(r, r.dependants(), r.room/5))
	answer.setIf("source", r.sources())
	if r.cut {
		c.notice("cut to the budget of %d tokens; raise budget, or read on from the lines given", args.Budget)
	}
	return answer, nil
}

func (r *recaller) size(part any) int {
	if o, ok := part.(*object); ok {
		text, _ := r.render(o)
		return len(text) + 2*len(o.fields)
	}
	return len(cellText(part)) + 4
}

// within spends up to share bytes of the budget on the items that fit.
func within[T any](r *recaller, items []T, share int) (kept []T) {
	for _, item := range items {
		if size := r.size(item); size <= share {
			kept, share, r.room = append(kept, item), share-size, r.room-size
		} else {
			r.cut = true
		}
	}
	return kept
}

func (r *recaller) summary(paths int) string {
	inFile := map[string]int{}
	for _, id := range r.hits {
		if file := r.g.File(id); file != "" {
			inFile[file]++
		}
	}
	summary := fmt.Sprintf("%s in %s, joined by %s", counted(len(r.hits), "hit"), counted(len(inFile), "file"), counted(paths, "path"))
	if files := byCount(inFile); len(files) > 0 && inFile[files[0]] > 1 {
		summary += fmt.Sprintf("; %d are in %s", inFile[files[0]], files[0])
	}
	return summary
}

// memories are those among the hits, and those that name a hit.
func (r *recaller) memories() (memories []*object) {
	var ids []snapshot.NodeID
	for _, hit := range r.hits {
		for _, id := range append(query.Neighbours(r.g, hit, snapshot.Types(graph.Mentions), true), hit) {
			if r.g.Label(id) == graph.Memory && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	for _, id := range ids {
		props := r.g.Props(id)
		text := clip(props.Text("text"), max(leastSourceBytes, r.room/3))
		r.cut = r.cut || text != props.Text("text")
		memories = append(memories, newObject().set("id", props.Int("id")).set("title", r.g.Name(id)).set("status", props.Text("status")).set("text", text))
	}
	return memories
}

// paths are the shortest chains of calls from one hit to another, and the hits' bases and routes among the others.
func (r *recaller) paths() (paths []string) {
	for _, from := range r.hits {
		reach := query.Trace{Graph: r.g, Depth: maxPathHops, Types: snapshot.Types(graph.Calls), IncludeTests: r.g.Flags(from).Has(graph.Test)}.From([]snapshot.NodeID{from})
		for _, to := range r.hits {
			steps := reach.PathTo([]snapshot.NodeID{to})
			if to != from && steps != nil && (!steps[0].Bridged || steps[0].Port != from) && !slices.ContainsFunc(steps[:len(steps)-1], func(s query.Step) bool { return slices.Contains(r.hits, s.Node) }) {
				paths = append(paths, r.chain(from, steps))
			}
		}
		for e := range r.g.Out(from, snapshot.Types(graph.Inherits, graph.Implements, graph.Override, graph.Handles)) {
			if slices.Contains(r.hits, e.To) || e.Type == graph.Handles {
				paths = append(paths, fmt.Sprintf("%s %s %s", query.ShortName(r.g, from), e.Type, query.ShortName(r.g, e.To)))
			}
		}
	}
	return paths
}

func (r *recaller) chain(from snapshot.NodeID, steps []query.Step) string {
	chain := query.ShortName(r.g, from)
	for i, step := range steps {
		name := query.ShortName(r.g, step.Node)
		if i < len(steps)-1 {
			name = mention(r.g, step.Node)
		}
		if chain += " -> " + name; step.Bridged {
			chain += " via " + query.ShortName(r.g, step.Port)
		}
	}
	return chain
}

func (r *recaller) dependants() (lines []string) {
	uses := snapshot.Types(graph.Calls, graph.CallReference, graph.Inherits, graph.Implements)
	for _, hit := range r.hits {
		var users []string
		for _, step := range (query.Trace{Graph: r.g, Inbound: true, Depth: 1, Types: uses}).From([]snapshot.NodeID{hit}).Steps {
			if !slices.Contains(r.hits, step.Node) {
				users = append(users, fmt.Sprintf("%s (%s:%d)", query.ShortName(r.g, step.Node), r.g.File(step.Node), max(step.Edge.Line, r.g.StartLine(step.Node))))
			}
		}
		if users != nil {
			lines = append(lines, query.ShortName(r.g, hit)+": "+abridged(users, maxDependants))
		}
	}
	return lines
}

// sources gives the rest of the budget to the key hits' code, in order. No hit but the last takes more than half of what is left.
func (r *recaller) sources() (excerpts []*object) {
	shownTo := map[snapshot.NodeID]int{}
	for i, id := range r.key {
		if r.g.StartLine(id) == 0 || r.g.Label(id).IsContainer() || r.alreadyShown(id, shownTo) {
			continue
		}
		share := r.room
		if i < len(r.key)-1 {
			share = max(r.room/2, min(r.room, 2*leastSourceBytes))
		}
		if share < leastSourceBytes {
			r.cut = true
			break
		}
		if excerpt, last := r.source(id, share); excerpt != nil {
			excerpts, shownTo[id], r.room = append(excerpts, excerpt), last, r.room-r.size(excerpt)
		}
	}
	return excerpts
}

func (r *recaller) alreadyShown(id snapshot.NodeID, shownTo map[snapshot.NodeID]int) bool {
	for other, last := range shownTo {
		if r.g.File(other) == r.g.File(id) && r.g.StartLine(other) <= r.g.StartLine(id) && r.g.StartLine(id) <= last {
			return true
		}
	}
	return false
}

// source returns as much of a node's code as fits, and the last line of it. A type stops where another hit inside it starts.
func (r *recaller) source(id snapshot.NodeID, share int) (excerpt *object, last int) {
	lines, err := symbolSource(r.view, id)
	if err != nil {
		r.notice("%v", err)
		return nil, 0
	}
	first, count := r.g.StartLine(id), len(lines)
	if r.g.Label(id).IsType() {
		count = min(count, maxTypeLines)
	}
	for _, other := range r.key {
		if inside := r.g.StartLine(other) - first; inside > 0 && r.g.Label(id).IsType() && r.g.File(other) == r.g.File(id) {
			count = min(count, inside)
		}
	}
	for ; count > 0; count = min(count-1, count*share/r.size(excerpt)) {
		if excerpt = r.sourceExcerpt(r.g.File(id), first, lines[:count]); count < len(lines) {
			excerpt.set("continues_to_line", r.g.EndLine(id))
		}
		if r.size(excerpt) <= share {
			return excerpt, first + count - 1
		}
		r.cut = true
	}
	return nil, 0
}
