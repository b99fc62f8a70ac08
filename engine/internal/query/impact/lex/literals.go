package lex

import (
	"strings"
	"unicode/utf8"
)

// maxLineLiteral bounds the search for the end of a literal that must close on its line, which keeps minified text linear.
const maxLineLiteral = 4096

// literal takes a string of any form, and tells whether one was next.
func (l *lexer) literal(rest string) bool {
	switch c := rest[0]; {
	case l.tripleQuotes && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, `'''`)):
		return l.quoted(rest, rest[:3], true, true)
	case c == '\'' && l.characters:
		_, size := utf8.DecodeRuneInString(rest[1:])
		isCharacter := strings.HasPrefix(rest[1:], `\`) || strings.HasPrefix(rest[1+size:], "'")
		return isCharacter && l.quoted(rest, "'", true, false)
	case c == '"' || c == '\'':
		return l.quoted(rest, rest[:1], true, l.longStrings)
	case c == '`' && l.backtick:
		return l.quoted(rest, "`", !l.rawBacktick, true)
	case c == '/' && l.patterns && l.expectsValue():
		return l.quoted(rest, "/", true, false)
	case c == ':' && l.symbols:
		return l.symbol(rest)
	case l.heredoc != "" && strings.HasPrefix(rest, l.heredoc):
		return l.openHeredoc(rest)
	}
	return false
}

func (l *lexer) expectsValue() bool {
	return l.last.Is("(,=:[!&|?{;~") || (l.last.Kind == Word && (l.last.Text == "return" || l.last.Text == "when"))
}

func (l *lexer) quoted(rest, quote string, hasEscapes, spansLines bool) bool {
	if !spansLines {
		rest = rest[:min(len(rest), maxLineLiteral)]
	}
	for at := len(quote); at < len(rest); at++ {
		switch c := rest[at]; {
		case c == '\\' && hasEscapes:
			at++
		case c == '\n' && !spansLines:
			return false
		case c == quote[0] && strings.HasPrefix(rest[at:], quote):
			l.emit(String, rest[len(quote):at], at+len(quote))
			l.noteDocstring()
			return true
		}
	}
	if spansLines {
		l.emit(String, rest[len(quote):], len(rest))
	}
	return spansLines
}

func (l *lexer) noteDocstring() {
	count := len(l.tokens)
	first := count - 1
	if first > 0 && l.tokens[first].Indent == 0 && l.tokens[first-1].Kind == Word && strings.EqualFold(l.tokens[first-1].Text, "r") {
		first--
	}
	after := strings.TrimLeft(l.source[l.at:], " \t")
	if l.tokens[first].Indent > 0 && (after == "" || after[0] == '\n' || after[0] == '#') {
		docstring := l.tokens[count-1]
		docstring.Kind = Docstring
		l.tokens = append(l.tokens[:first], docstring)
	}
}

func (l *lexer) symbol(rest string) bool {
	length := wordLength(rest[1:])
	if length == 0 || (l.at > 0 && (l.source[l.at-1] == ':' || IsWordByte(l.source[l.at-1]))) {
		return false
	}
	l.emit(String, rest[1:1+length], 1+length)
	return true
}

func (l *lexer) openHeredoc(rest string) bool {
	name := strings.TrimLeft(rest[len(l.heredoc):min(len(rest), maxLineLiteral)], `~-"'`)
	start := min(len(rest), maxLineLiteral) - len(name)
	name = name[:wordLength(name)]
	if name == "" || name[0] < 'A' || name[0] > 'Z' {
		return false
	}
	length := start + len(name)
	if length < len(rest) && (rest[length] == '"' || rest[length] == '\'') {
		length++
	}
	l.heredocEnds = append(l.heredocEnds, name)
	l.emit(Word, rest[:length], length)
	return true
}
