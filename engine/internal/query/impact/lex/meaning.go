package lex

import (
	"slices"
	"strings"
)

// Meaning drops the tokens that a formatter may add or take away, and comments, and spells strings in one way.
func (s *Syntax) Meaning(tokens []Token) []Token {
	code := slices.DeleteFunc(slices.Clone(tokens), func(t Token) bool { return t.Kind == Comment || t.Kind == Docstring })
	dropped := make([]bool, len(code))
	type bracket struct{ at, commas int }
	var open []bracket
	for i, t := range code {
		switch last := len(open) - 1; {
		case t.Kind == String:
			code[i] = s.plainString(t)
		case t.Is(";"):
			inParentheses := last >= 0 && code[open[last].at].Is("(")
			dropped[i] = !inParentheses && !s.keepsSemicolons()
		case t.Is("([{"):
			open = append(open, bracket{at: i})
		case last < 0:
		case t.Is(","):
			open[last].commas++
		case t.Is(")]}"):
			b := open[last]
			open = open[:last]
			if code[i-1].Is(",") && !s.isTupleOfOne(code, b.at, b.commas) {
				dropped[i-1] = true
			}
			if isRedundant(code, b.at, i, b.commas) {
				dropped[b.at], dropped[i] = true, true
			}
		}
	}
	kept := code[:0]
	for i, t := range code {
		if !dropped[i] {
			kept = append(kept, t)
		}
	}
	return kept
}

// keepsSemicolons is false where they are optional. In the other languages, one more can end a loop or drop a result.
func (s *Syntax) keepsSemicolons() bool { return s != script && s.slashComments && !s.rawBacktick }

var unescapeQuotes = strings.NewReplacer(`\\`, `\\`, `\'`, `'`, `\"`, `"`)

func (s *Syntax) plainString(t Token) Token {
	dependsOnQuote := s.characters || (s != script && !s.indented && strings.ContainsAny(t.Text, `\$#`))
	if t.Quote == '\'' && !dependsOnQuote {
		t.Quote = '"'
	}
	if strings.Contains(t.Text, `\`) && t.Quote == '"' && !dependsOnQuote {
		t.Text = unescapeQuotes.Replace(t.Text)
	}
	return t
}

var keywordsBeforeValues = []string{"return", "yield", "in", "if", "elif", "while", "assert", "else", "import", "async", "throw", "and", "or", "not", "with"}

// isApplied tells the bracket of a call or a subscript from one that groups.
func isApplied(code []Token, opener int) bool {
	if opener == 0 || code[opener].Indent > 0 {
		return false
	}
	before := code[opener-1]
	if before.Kind == Word {
		return !slices.Contains(keywordsBeforeValues, before.Text)
	}
	isArrow := opener > 1 && code[opener-2].Is("=")
	return before.Kind == String || before.Is(")]") || (before.Is(">") && !isArrow)
}

func (s *Syntax) isTupleOfOne(code []Token, opener, commas int) bool {
	if !s.tuples || commas != 1 || code[opener].Is("{") || (opener > 0 && code[opener-1].Text == "import") {
		return false
	}
	return code[opener].Is("[") == isApplied(code, opener)
}

// isRedundant tells parentheses that hold a whole value, which formatters add when they break its line.
func isRedundant(code []Token, opener, closer, commas int) bool {
	if opener == 0 || closer == opener+1 || !code[opener].Is("(") || code[opener].Indent > 0 || isApplied(code, opener) {
		return false
	}
	before := code[opener-1]
	if before.Text == "import" {
		return true
	}
	if commas > 0 {
		return false
	}
	if closer+2 < len(code) && code[closer+1].Is("=") && code[closer+2].Is(">") {
		return closer == opener+2
	}
	var earlier Token
	if opener > 1 {
		earlier = code[opener-2]
	}
	isComparison := before.Is("=") && earlier.Is("=!<>")
	startsValue := (before.Is("=(,:[") && !isComparison) || (before.Is(">") && earlier.Is("=")) ||
		(before.Kind == Word && !slices.Contains([]string{"and", "or", "not", "in"}, before.Text))
	if closer+1 == len(code) {
		return startsValue
	}
	after := code[closer+1]
	isOperator := after.Kind == Word && after.Indent == 0 && slices.Contains([]string{"and", "or", "if", "in", "is", "not", "as", "instanceof"}, after.Text)
	startsStatement := after.Indent > 0 || (after.Kind == Word && after.Line > code[closer].Line && !isOperator)
	return startsValue && (after.Is(")]},;:") || startsStatement)
}

// Notes are the comments and docstrings that a program may read: directives, annotations, and the output of examples.
func Notes(tokens []Token) (notes []Token) {
	inExample := false
	for _, t := range tokens {
		// An example's code or output goes on in the comments that follow.
		inExample = t.Kind == Comment && (inExample || startsExample(t.Text))
		if t.Kind == Docstring || inExample || (t.Kind == Comment && isDirective(t.Text)) {
			notes = append(notes, t)
		}
	}
	return notes
}

func startsExample(comment string) bool {
	return strings.Contains(comment, "Output:") || strings.Contains(comment, "Unordered output:") || strings.Contains(comment, "```")
}

func isDirective(comment string) bool {
	for _, sign := range []string{"//go:", "#!", "#cgo", "#include", "frozen_string_literal", "coding:", "@dataProvider", "@test", "@depends", `@ORM\`, `@Assert\`, "@ts-", "@Route", "@jest-", "@vitest-", "@jsx"} {
		if strings.Contains(comment, sign) {
			return true
		}
	}
	return false
}
