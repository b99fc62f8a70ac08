package sqltext

import (
	"strings"
	"sync"
)

type tokenKind uint8

const (
	mark tokenKind = iota
	keyword
	name
	// value is a literal, a parameter, or a part that is put in at run time.
	value
)

type token struct {
	kind tokenKind
	// text is in lower case, and spelling as it is written, without quotes.
	text, spelling string
	offset         int
}

var keywords = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(`add all alter and any as asc between by case collate column conflict constraint create cross
		current_date current_time current_timestamp default delete desc distinct do drop duplicate else end escape except exists false fetch
		for force foreign from full group having if ignore ilike in inner insert intersect interval into is join lateral left like limit low_priority matched
		merge natural not nothing null nulls offset on only or order outer over partition primary recursive references rename replace returning
		right select set straight_join table then to top true truncate union unique update use using values when where window with`) {
		all[word] = true
	}
	return all
})

func isWordByte(c byte) bool {
	return c == '_' || c >= 0x80 || (c >= '0' && c <= '9') || (c|0x20 >= 'a' && c|0x20 <= 'z')
}

// through is the length of a text up to the end of the first closer after its start, or else its whole length.
func through(text string, start int, closer string) int {
	if end := strings.Index(text[start:], closer); end >= 0 {
		return start + end + len(closer)
	}
	return len(text)
}

// wordLength takes in the braces and format verbs that a name is put together from.
func wordLength(text string) (length int) {
	for length < len(text) {
		switch rest := text[length:]; {
		case isWordByte(rest[0]) || rest[0] == '$' || rest[0] == '@' || rest[0] == '#':
			length++
		case rest[0] == '{':
			length += through(rest, 0, "}")
		case strings.HasPrefix(rest, "%("):
			length += through(rest, 0, ")")
		case len(rest) > 1 && (rest[0] == '%' || (rest[0] == ':' && length == 0)) && isWordByte(rest[1]):
			length += 2
		default:
			return length
		}
	}
	return length
}

var closingQuotes = map[byte]string{'"': `"`, '`': "`", '[': "]", '\'': "'"}

func tokenize(text string) (tokens []token) {
	for at := 0; at < len(text); {
		t, length := next(text[at:])
		if t.text != "" {
			t.offset = at
			tokens = append(tokens, t)
		}
		at += length
	}
	return tokens
}

// next gives a token without text for a space or a comment. A string's escapes may still be as they were written.
func next(rest string) (t token, length int) {
	switch {
	case rest[0] <= ' ':
		return token{}, 1
	case rest[0] == '\\' && len(rest) > 1 && strings.Contains("nrt", rest[1:2]):
		return token{}, 2
	case rest[0] == '\\':
		return token{}, 1
	case strings.HasPrefix(rest, "--"):
		return token{}, through(rest, 2, "\n")
	case strings.HasPrefix(rest, "/*"):
		return token{}, through(rest, 2, "*/")
	case strings.HasPrefix(rest, "::"):
		return token{kind: value, text: "cast"}, 2 + wordLength(rest[2:])
	case closingQuotes[rest[0]] != "":
		length = through(rest, 1, closingQuotes[rest[0]])
		inside := strings.Trim(rest[:length], "\"`[]\\")
		if rest[0] == '\'' || inside == "" || strings.ContainsAny(inside, "{%") {
			return token{kind: value, text: "?"}, length
		}
		return token{kind: name, text: strings.ToLower(inside), spelling: inside}, length
	}
	length = wordLength(rest)
	switch word := rest[:length]; {
	case length == 0:
		return token{text: rest[:1]}, 1
	case strings.ContainsAny(word, "{%$@#:") || (word[0] >= '0' && word[0] <= '9'):
		return token{kind: value, text: "?"}, length
	case keywords()[strings.ToLower(word)]:
		return token{kind: keyword, text: strings.ToLower(word), spelling: word}, length
	default:
		return token{kind: name, text: strings.ToLower(word), spelling: word}, length
	}
}
