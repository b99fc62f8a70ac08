package graph

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cespare/xxhash/v2"
)

// IsWordRune tells the characters that words are made of.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r == '_' || uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// WordsIn yields each word of a text.
func WordsIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := -1
		for i, r := range text {
			switch inWord := IsWordRune(r); {
			case inWord && start < 0:
				start = i
			case !inWord && start >= 0:
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
		}
		if start >= 0 {
			yield(text[start:])
		}
	}
}

// Words is a Bloom filter of the words in a file. It never denies one that is there, and
// admits about one in 700 of the others. The empty Words belongs to a file that was not read.
type Words string

const bitsPerWord, probesPerWord = 14, 7

// WordHash stands for a word in Words.
type WordHash uint64

// HashWord hashes a word.
func HashWord(word string) WordHash { return WordHash(xxhash.Sum64String(word)) }

// bit is the position of one of a word's bits in a filter of some bytes.
func (h WordHash) bit(probe, size int) uint64 {
	mixed := uint32(h) + uint32(probe)*uint32(h>>32)
	return uint64(mixed) * uint64(8*size) >> 32
}

// WordsOf makes the filter of a text. A word that two underscores join to another counts as one of its words too.
func WordsOf(text string) Words {
	distinct := make(map[WordHash]struct{}, min(len(text)/48, 1<<14))
	hasJoins := strings.Contains(text, "__")
	for word := range WordsIn(text) {
		distinct[HashWord(word)] = struct{}{}
		if hasJoins && strings.Contains(word, "__") {
			for part := range strings.SplitSeq(word, "__") {
				distinct[HashWord(part)] = struct{}{}
			}
		}
	}
	filter := make([]byte, 8+len(distinct)*bitsPerWord/8)
	for hash := range distinct {
		for probe := range probesPerWord {
			bit := hash.bit(probe, len(filter))
			filter[bit/8] |= 1 << (bit % 8)
		}
	}
	return Words(filter)
}

// MayHave is false only when the file lacks the word.
func (w Words) MayHave(hash WordHash) bool {
	if w == "" {
		return true
	}
	for probe := range probesPerWord {
		if bit := hash.bit(probe, len(w)); w[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}
