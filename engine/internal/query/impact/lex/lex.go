// Package lex cuts source into words, strings, comments and marks. It knows just enough of the typed languages to tell
// layout from meaning, and code from text; it builds no tree.
package lex

import "strings"

// Kind is the class of a token.
type Kind uint8

// The kinds.
const (
	// Word is a name, a keyword or a number.
	Word Kind = iota
	// String has its text without the quotes. Ruby's symbols, regular expressions and here-documents are strings too.
	String
	// Mark is one byte of punctuation.
	Mark
	Comment
	// Docstring is a string that stands alone as a statement.
	Docstring
)

// Token is a piece of source.
type Token struct {
	Text string
	Line int32
	Kind Kind
	// Quote is the byte that opened a String.
	Quote byte
	// Indent is, where indentation has meaning, the depth from 1 of the statement that this token starts; else 0.
	Indent uint16
}

// Is tells whether the token is one of the given marks.
func (t Token) Is(marks string) bool { return t.Kind == Mark && strings.Contains(marks, t.Text) }

// Syntax is what differs between languages.
type Syntax struct {
	slashComments, hashComments bool
	// indented languages end a statement with its line, and nest by indentation.
	indented bool
	// characters says that single quotes hold one character, so that a lone one is a mark.
	characters bool
	// backtick and tripleQuotes are strings of several lines, and with longStrings all are.
	backtick, rawBacktick, tripleQuotes, longStrings bool
	patterns, symbols                                bool
	// heredoc opens a here-document.
	heredoc string
	// tuples says that the comma in (a,) has meaning.
	tuples bool
}

var (
	braces = &Syntax{slashComments: true, characters: true, tripleQuotes: true}
	script = &Syntax{slashComments: true, backtick: true, patterns: true}

	syntaxes = map[string]*Syntax{
		"python": {hashComments: true, indented: true, tripleQuotes: true, tuples: true},
		"go":     {slashComments: true, characters: true, backtick: true, rawBacktick: true},
		"rust":   {slashComments: true, characters: true, longStrings: true, tuples: true},
		"ruby":   {hashComments: true, longStrings: true, patterns: true, symbols: true, heredoc: "<<"},
		"php":    {slashComments: true, hashComments: true, longStrings: true, heredoc: "<<<"},
		"groovy": {slashComments: true, tripleQuotes: true},
		"dart":   {slashComments: true, tripleQuotes: true},

		"javascript": script, "typescript": script, "tsx": script,
		"java": braces, "kotlin": braces, "scala": braces, "csharp": braces, "swift": braces, "c": braces, "cpp": braces, "objective-c": braces, "cuda": braces,
	}
)

// For is nil for a language whose syntax is not known here.
func For(language string) *Syntax { return syntaxes[language] }

// Plain reads any other text: it has strings within a line, and no comments.
var Plain = &Syntax{}

type lexer struct {
	*Syntax
	source string
	at     int
	line   int32
	tokens []Token
	// last is the latest token that is no comment.
	last Token
	// depth counts the open brackets, and indents has the widths of the open blocks.
	depth   int
	indents []int
	// statementAt is the offset of the line on which the next token starts a statement, or -1.
	statementAt int
	// heredocEnds are the words that end the here-documents which start after this line.
	heredocEnds []string
}

// Tokens cuts a text with LF line ends.
func (s *Syntax) Tokens(source string) []Token {
	l := &lexer{Syntax: s, source: source, line: 1, tokens: make([]Token, 0, len(source)/6), last: Token{Kind: Mark, Text: ";"}}
	for l.at < len(source) {
		l.next()
	}
	return l.tokens
}

func (l *lexer) next() {
	rest := l.source[l.at:]
	switch c := rest[0]; {
	case c == '\n':
		l.newline()
	case c <= ' ':
		l.at++
	case IsWordByte(c):
		length := wordLength(rest)
		l.emit(Word, rest[:length], length)
	case strings.HasPrefix(rest, "\\\n"):
		l.advance(2)
	case l.startsLineComment(rest):
		length := through(rest, 0, "\n")
		text := strings.TrimSuffix(rest[:length], "\n")
		l.emit(Comment, text, len(text))
	case l.slashComments && strings.HasPrefix(rest, "/*"):
		length := through(rest, 2, "*/")
		l.emit(Comment, rest[:length], length)
	case !l.literal(rest):
		l.mark(rest[:1])
	}
}

func (l *lexer) startsLineComment(rest string) bool {
	if rest[0] == '#' {
		isAttribute := l.slashComments && strings.HasPrefix(rest, "#[")
		return l.hashComments && !isAttribute
	}
	// In markup, an address is text.
	isAddress := l.at > 0 && l.source[l.at-1] == ':'
	return l.slashComments && strings.HasPrefix(rest, "//") && !isAddress
}

func (l *lexer) newline() {
	l.advance(1)
	for _, end := range l.heredocEnds {
		length := 0
		for line := range strings.Lines(l.source[l.at:]) {
			if trimmed := strings.TrimSpace(line); trimmed[:wordLength(trimmed)] == end {
				break
			}
			length += len(line)
		}
		l.emit(String, l.source[l.at:l.at+length], length)
	}
	l.heredocEnds = nil
	if l.depth == 0 {
		l.statementAt = l.at
	}
}

func (l *lexer) advance(length int) {
	l.line += int32(strings.Count(l.source[l.at:l.at+length], "\n"))
	l.at += length
}

func (l *lexer) emit(kind Kind, text string, length int) {
	t := Token{Kind: kind, Text: text, Line: l.line}
	if kind == String && length > 0 {
		t.Quote = l.source[l.at]
	}
	if kind != Comment {
		if l.indented && l.statementAt >= 0 {
			t.Indent = l.indent(l.at - l.statementAt)
		}
		l.last, l.statementAt = t, -1
	}
	if kind == Word || kind == Mark {
		l.at += length
	} else {
		l.advance(length)
	}
	l.tokens = append(l.tokens, t)
}

func (l *lexer) indent(width int) uint16 {
	for len(l.indents) > 0 && l.indents[len(l.indents)-1] >= width {
		l.indents = l.indents[:len(l.indents)-1]
	}
	l.indents = append(l.indents, width)
	return uint16(len(l.indents))
}

func (l *lexer) mark(text string) {
	switch text {
	case "(", "[", "{":
		l.depth++
	case ")", "]", "}":
		l.depth = max(l.depth-1, 0)
	}
	l.emit(Mark, text, 1)
}

// IsWordByte tells whether a byte can be part of a name.
func IsWordByte(c byte) bool {
	isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'
	return isLetter || (c >= '0' && c <= '9') || c == '_' || c >= 0x80
}

func wordLength(text string) (length int) {
	for length < len(text) && IsWordByte(text[length]) {
		length++
	}
	return length
}

// through is the length of a text up to the end of a mark that stands at or after an offset, or else all of it.
func through(text string, from int, mark string) int {
	if at := strings.Index(text[from:], mark); at >= 0 {
		return from + at + len(mark)
	}
	return len(text)
}
