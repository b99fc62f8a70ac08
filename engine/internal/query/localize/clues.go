package localize

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Clue is one kind of evidence that a symbol or a file is what a report is about.
type Clue int

// A file has each clue as strongly as the best of its symbols.
const (
	// How well a symbol's words fit each part of the report.
	titleWords Clue = iota
	textWords
	codeWords
	identifiers
	wordPairs
	titleInName
	titleInOwner
	// The same for a file as a whole, and for its path.
	titleInFile
	textInFile
	identifiersInFile
	manyFit
	textInPath
	titleInFolder
	// What the report names.
	namedInTitle
	wordInTitle
	namedInProse
	namedInCode
	memberOfNamed
	pathNamed
	moduleNamed
	lineNamed
	innermostFrame
	inTrace
	// Runs of words that the report and the source share.
	sharesMessage
	sharesText
	// What the graph leads to.
	calledByNamed
	overridesNamed
	calledByFit
	callsFit
	testedByFit
	testFileFits
	documentedByFit
	// The history of changes.
	similarCommits
	oftenChanged
	recentlyChanged
	// What a symbol or a file is, whatever the report.
	size
	callable
	constructor
	secondary
	// ClueCount is how many clues there are.
	ClueCount
)

var clueNames = strings.Fields(`title_words text_words code_words identifiers word_pairs title_in_name title_in_owner
	title_in_file text_in_file identifiers_in_file many_fit text_in_path title_in_folder
	named_in_title word_in_title named_in_prose named_in_code member_of_named path_named module_named line_named
	innermost_frame in_trace shares_message shares_text
	called_by_named overrides_named called_by_fit calls_fit tested_by_fit test_file_fits documented_by_fit
	similar_commits often_changed recently_changed size callable constructor secondary`)

func (c Clue) String() string { return clueNames[c] }

// IsEvidence tells a clue that comes from the report, and so never counts against a candidate.
func (c Clue) IsEvidence() bool { return c < oftenChanged }

// Vector has a number for each clue.
type Vector [ClueCount]float64

// Dot is the sum of the products.
func (v *Vector) Dot(other *Vector) (sum float64) {
	for i := range v {
		sum += v[i] * other[i]
	}
	return sum
}

// Weights say how much each clue counts in choosing a file, and in choosing a symbol within one.
type Weights struct{ File, Symbol Vector }

// String is the content of weights.tsv.
func (w *Weights) String() string {
	var text strings.Builder
	text.WriteString("clue\tfile\tsymbol\n")
	for clue := range ClueCount {
		fmt.Fprintf(&text, "%s\t%.2f\t%.2f\n", clue, w.File[clue], w.Symbol[clue])
	}
	return text.String()
}

// ParseWeights reads what String wrote. A clue that is not listed counts for nothing.
func ParseWeights(text string) *Weights {
	w := new(Weights)
	for line := range strings.Lines(text) {
		var name string
		var file, symbol float64
		_, err := fmt.Sscan(line, &name, &file, &symbol)
		if at := slices.Index(clueNames, name); err == nil && at >= 0 {
			w.File[at], w.Symbol[at] = file, symbol
		}
	}
	return w
}

//go:embed weights.tsv
var weightsFile string

// Fitted are the weights that the benchmark "localize fit" found.
var Fitted = sync.OnceValue(func() *Weights { return ParseWeights(weightsFile) })
