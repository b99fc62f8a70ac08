package ctags

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// bar is the precision and recall that a row is expected to reach.
const bar = 0.9

// row pairs kinds of Ctags with our labels.
type row struct {
	title         string
	kinds, labels []string
	// outside are the kinds of scope that make a tag a local, or a nested key, which is not a kind that we know.
	outside []string
}

// parseRow reads "title: kinds [outside scopes] = labels".
func parseRow(line string) row {
	title, lists, _ := strings.Cut(strings.TrimSpace(line), ":")
	theirs, labels, _ := strings.Cut(lists, "=")
	kinds, outside, _ := strings.Cut(theirs, " outside ")
	return row{title, strings.Fields(kinds), strings.Fields(labels), strings.Fields(outside)}
}

// identity is what the two sides must agree on: a file and a name.
type identity struct{ path, name string }

func (c comparison) identities(definitions []definition, kinds, outside []string) map[identity]definition {
	found := map[identity]definition{}
	for _, d := range slices.Backward(definitions) {
		if slices.Contains(kinds, d.Kind) && !slices.Contains(outside, d.ScopeKind) {
			found[identity{d.Path, c.spelling(d.Name)}] = d
		}
	}
	return found
}

var emphasis = strings.NewReplacer("`", "", "**", "")

// spelling drops what either side may write around a name: its qualifier, sigil, quotes and emphasis, and runs of spaces.
func (c comparison) spelling(name string) string {
	for _, qualifier := range strings.Fields(c.qualifiers) {
		if at := strings.LastIndex(name, qualifier); at >= 0 && at+len(qualifier) < len(name) {
			name = name[at+len(qualifier):]
		}
	}
	return strings.Join(strings.Fields(strings.Trim(emphasis.Replace(name), `"'`+c.marks)), " ")
}

type score struct {
	theirs, ours, both int
	missed, extra      []definition
}

func (c comparison) score(r row, tags, definitions []definition) score {
	theirs, ours := c.identities(tags, r.kinds, r.outside), c.identities(definitions, r.labels, nil)
	// In the Lisps, Ctags finds some definitions without knowing their kind.
	for id, tag := range c.identities(tags, []string{"unknown"}, nil) {
		if _, shared := ours[id]; shared {
			theirs[id] = tag
		}
	}
	s := score{theirs: len(theirs), ours: len(ours), missed: without(theirs, ours), extra: without(ours, theirs)}
	s.both = s.theirs - len(s.missed)
	return s
}

// without lists in the order of hashes, so that the first few are a fair sample.
func without(these, those map[identity]definition) (rest []definition) {
	for id, d := range these {
		if _, shared := those[id]; !shared {
			rest = append(rest, d)
		}
	}
	slices.SortFunc(rest, func(a, b definition) int {
		x, y := sha256.Sum256([]byte(a.Path+a.Name)), sha256.Sum256([]byte(b.Path+b.Name))
		return bytes.Compare(x[:], y[:])
	})
	return rest
}

func share(part, whole int) float64 {
	if whole == 0 {
		return 1
	}
	return float64(part) / float64(whole)
}

func (s score) precision() float64 { return share(s.both, s.ours) }
func (s score) recall() float64    { return share(s.both, s.theirs) }
func (s score) reachesBar() bool   { return s.precision() >= bar && s.recall() >= bar }

// String rounds down, so that no row seems to reach the bar that does not.
func (s score) String() string {
	floor := func(x float64) float64 { return float64(int(x*100+1e-9)) / 100 }
	return fmt.Sprintf("%d | %d | %.2f | %.2f", s.theirs, s.ours, floor(s.precision()), floor(s.recall()))
}
