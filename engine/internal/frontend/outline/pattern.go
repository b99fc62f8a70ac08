package outline

import (
	"slices"
	"strings"
)

// A pattern is a run of pieces, separated by spaces, that match tokens on one line:
//
//	fn  :=  'a|b'       this text; quote it when it holds characters that mean something here
//	$..                 a word that starts like this
//	WORD UPPER LOWER    a word that is not reserved; one that starts with a capital; one that does not
//	PATH                words joined by dots or selectors
//	TYPE                a PATH with its type arguments and marks, as C and its kin write them
//	STRING NUMBER       a literal
//	TEXT                a string, or tokens up to the next space, comma, semicolon, equals sign or bracket; $(..) is part of it
//	LABEL               a TEXT that a colon ends too
//	LINE                the rest of the line
//	GROUP ANY           any brackets and their content; that or any one token
//	(..) [..] {..} <..> such brackets and their content
//	..   ...            as few tokens as will do, within the line; within the statement
//	^  ^^  $  NL  GLUED a line's start; its first column; its end; leave to go on to the next; no space here
//	a|b  x?  x*         either; optional; repeated
//	!x  &x              not before x; before x
//	[[ a b || c ]]      a group of alternatives, whose start takes ! or & and whose end takes ? or *
//
// NAME, OWNER, BASE, ALIAS, ITEM and OF, which is a declared type or result, capture a WORD, or what follows a
// colon, as in NAME:PATH. Brackets that are captured as an ITEM stand for each word in them.
type instruction struct {
	op   opcode
	role role
	// jump is relative, so that programs can be joined.
	jump     int
	literals []string
}

type opcode uint8

const (
	opMatch opcode = iota
	// opFork tries the next instruction, and then the one at jump.
	opFork
	opJump
	// opNot and opAhead try the instructions up to jump, which end with opMatch.
	opNot
	opAhead
	opLineStart
	opFirstColumn
	opLineEnd
	opNewLine
	opGlued
	opSkipInLine
	opSkipInStatement
	opLiteral
	opGroup
	opPrefixed
	opString
	opNumber
	opText
	opLabel
	opLine
	opAny
	opWord
	opUpper
	opLower
	opPath
	opType
)

func (op opcode) startsWithWord() bool { return op >= opWord }

var opcodeNames = [...]string{
	opLineStart: "^", opFirstColumn: "^^", opLineEnd: "$", opNewLine: "NL", opGlued: "GLUED", opSkipInLine: "..", opSkipInStatement: "...",
	opString: "STRING", opNumber: "NUMBER", opText: "TEXT", opLabel: "LABEL", opLine: "LINE", opAny: "ANY",
	opWord: "WORD", opUpper: "UPPER", opLower: "LOWER", opPath: "PATH", opType: "TYPE",
}

type role uint8

const (
	noRole role = iota
	nameRole
	ownerRole
	baseRole
	aliasRole
	itemRole
	typeRole
)

var roleNames = []string{nameRole: "NAME", ownerRole: "OWNER", baseRole: "BASE", aliasRole: "ALIAS", itemRole: "ITEM", typeRole: "OF"}

func compilePattern(pieces []string) []instruction {
	program, rest := compileAlternatives(pieces)
	if len(rest) > 0 || len(program) == 0 {
		panic("outline: bad pattern " + strings.Join(pieces, " "))
	}
	return append(program, instruction{op: opMatch})
}

// compileAlternatives reads up to the end of a group, and returns the pieces from there on.
func compileAlternatives(pieces []string) (program []instruction, rest []string) {
	for len(pieces) > 0 && !strings.HasPrefix(pieces[0], "]]") {
		if pieces[0] == "||" {
			others, rest := compileAlternatives(pieces[1:])
			return either(program, others), rest
		}
		var part []instruction
		part, pieces = compilePiece(pieces)
		program = append(program, part...)
	}
	return program, pieces
}

func compilePiece(pieces []string) (part []instruction, rest []string) {
	piece, rest := pieces[0], pieces[1:]
	var look, repeat byte
	if len(piece) > 1 && (piece[0] == '!' || piece[0] == '&') && piece[1:] != "?" {
		look, piece = piece[0], piece[1:]
	}
	isGroup := piece == "[["
	if isGroup {
		part, rest = compileAlternatives(rest)
		piece, rest = rest[0], rest[1:]
	}
	if last := len(piece) - 1; last > 0 && (piece[last] == '?' || piece[last] == '*') {
		repeat, piece = piece[last], piece[:last]
	}
	if !isGroup {
		part = compileAtoms(piece)
	}
	switch {
	case repeat == '?':
		part = prefixed(opFork, part)
	case repeat == '*':
		part = prefixed(opFork, append(part, instruction{op: opJump, jump: -len(part) - 1}))
	case look == '!':
		part = prefixed(opNot, append(part, instruction{op: opMatch}))
	case look == '&':
		part = prefixed(opAhead, append(part, instruction{op: opMatch}))
	}
	return part, rest
}

// prefixed puts an instruction before a part, with a jump to its end.
func prefixed(op opcode, part []instruction) []instruction {
	return append([]instruction{{op: op, jump: len(part) + 1}}, part...)
}

func either(first, second []instruction) []instruction {
	if len(first) == 1 && len(second) == 1 && first[0].op == opLiteral && second[0].op == opLiteral {
		return []instruction{{op: opLiteral, literals: slices.Concat(first[0].literals, second[0].literals)}}
	}
	return append(prefixed(opFork, append(first, instruction{op: opJump, jump: len(second) + 1})), second...)
}

func compileAtoms(piece string) []instruction {
	if len(piece) > 2 && piece[0] == '\'' && piece[len(piece)-1] == '\'' {
		return []instruction{{op: opLiteral, literals: []string{piece[1 : len(piece)-1]}}}
	}
	if first, others, found := strings.Cut(piece, "|"); found && len(piece) > 1 {
		return either(compileAtoms(first), compileAtoms(others))
	}
	return []instruction{compileAtom(piece)}
}

func compileAtom(atom string) instruction {
	name, class, hasClass := strings.Cut(atom, ":")
	if captured := slices.Index(roleNames, name); captured > 0 {
		in := instruction{op: opWord}
		if hasClass {
			in = compileAtom(class)
		}
		in.role = role(captured)
		return in
	}
	switch op := slices.Index(opcodeNames[:], atom); {
	case op > 0:
		return instruction{op: opcode(op)}
	case atom == "GROUP":
		return instruction{op: opGroup, literals: []string{"(", "[", "{"}}
	case len(atom) == len("(..)") && atom[1:3] == "..":
		return instruction{op: opGroup, literals: []string{atom[:1]}}
	case len(atom) > len("..") && strings.HasSuffix(atom, ".."):
		return instruction{op: opPrefixed, literals: []string{strings.TrimSuffix(atom, "..")}}
	}
	return instruction{op: opLiteral, literals: []string{atom}}
}
