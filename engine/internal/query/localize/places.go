package localize

import (
	"math"
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/rank"
)

// maxFrames is how many frames of each trace, and how many other paths, are used.
const maxFrames = 100

func (s *search) matchPlaces() {
	for _, place := range s.report.Places[:min(len(s.report.Places), maxFrames)] {
		files, _ := s.filesAt(place.Path)
		for _, file := range files {
			s.clues[pathNamed].Raise(file.node, 1/float64(len(files)))
			if id, found := s.symbolAt(file, place); found {
				s.clues[lineNamed].Raise(id, 1/float64(len(files)))
			}
		}
	}
	for _, trace := range s.report.Traces {
		var own []snapshot.NodeID
		for _, frame := range trace[:min(len(trace), maxFrames)] {
			if id, found := s.resolveFrame(frame); found && !slices.Contains(own, id) {
				own = append(own, id)
			}
		}
		for depth, id := range own {
			s.clues[innermostFrame].Raise(id, 1/float64(1+depth))
			s.clues[inTrace].Raise(id, 1/math.Sqrt(1+float64(depth)/4))
		}
	}
}

// filesAt returns the files whose paths end most like a written one. They are certain if one path is the whole end
// of the other, or if they share a folder. Otherwise the path may be another project's.
func (s *search) filesAt(written string) (files []*sourceFile, certain bool) {
	parts, most := strings.Split(written, "/"), 0
	candidates := s.sources.byStem[path.Base(importPath(written))]
	for _, file := range candidates {
		// A trace may name the JavaScript that a file was compiled to.
		own := strings.Split(file.path, "/")
		if path.Ext(written) != path.Ext(file.path) && !strings.HasSuffix(written, "js") {
			continue
		}
		shared := 1
		for shared < min(len(own), len(parts)) && own[len(own)-1-shared] == parts[len(parts)-1-shared] {
			shared++
		}
		if shared > most {
			files, most, certain = nil, shared, false
		}
		if shared == most {
			files = append(files, file)
			certain = certain || shared > 1 || shared == min(len(own), len(parts))
		}
	}
	return files, certain
}

// resolveFrame trusts a frame's function before its line, which changes from one version to the next.
func (s *search) resolveFrame(frame Frame) (snapshot.NodeID, bool) {
	files, certain := s.filesAt(frame.Path)
	names := slices.Collect(rank.Tokens(frame.Function))
	// The last name may be that of a closure, as in Server.run.func1 and lambda$run$0.
	for _, name := range slices.Backward(names[max(0, len(names)-2):]) {
		best, distance := snapshot.NodeID(0), math.MaxInt
		for _, id := range s.named(name) {
			isHere := slices.Contains(files, s.sources.fileOf(id))
			isOwned := len(names) > 1 && slices.Contains(names, ownerName(s.g, id))
			if d := max(s.g.StartLine(id)-frame.Line, frame.Line-s.g.EndLine(id), 0); (isHere || (isOwned && files == nil)) && d < distance {
				best, distance = id, d
			}
		}
		if distance == math.MaxInt {
			continue
		}
		if s.g.Label(best).IsType() {
			if inner, found := s.symbolAt(s.sources.fileOf(best), frame); found && distance == 0 {
				return inner, true
			}
		}
		return best, true
	}
	if !certain || len(files) != 1 {
		return 0, false
	}
	if id, found := s.symbolAt(files[0], frame); found {
		return id, true
	}
	return files[0].node, true
}

func (s *search) symbolAt(file *sourceFile, place Frame) (snapshot.NodeID, bool) {
	for _, id := range slices.Backward(file.symbols) {
		if s.g.StartLine(id) <= place.Line && place.Line <= s.g.EndLine(id) {
			return id, true
		}
	}
	return 0, false
}
