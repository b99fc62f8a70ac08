package secrets

import (
	"encoding/csv"
	"slices"
	"strings"
)

// privateKeyMembers are the private parts of a JSON Web Key (RFC 7518, section 6).
var privateKeyMembers = []string{`"d"`, `"p"`, `"q"`, `"dp"`, `"dq"`, `"qi"`, `"k"`}

func (s *scanner) findWebKeys() {
	const shortest = 16
	if !strings.Contains(s.text, `"kty"`) {
		return
	}
	for _, member := range privateKeyMembers {
		for at := s.next(0, member); at < len(s.text); at = s.next(at+1, member) {
			colon := s.skip(at+len(member), blanks)
			open := s.skip(colon+1, spaces)
			end := s.skip(open+1, wordBytes)
			if s.at(colon) == ':' && s.at(open) == '"' && end-open > shortest {
				s.hide(open+1, end)
			}
		}
	}
}

// findColumns finds the cells of a CSV file whose heading names a secret, as in the keys that AWS offers for download.
func (s *scanner) findColumns() {
	rows := csv.NewReader(strings.NewReader(s.text))
	rows.LazyQuotes, rows.FieldsPerRecord = true, -1
	headings, _ := rows.Read()
	isSecret := func(heading string) bool { return strengthOf(heading) == certain }
	if !slices.ContainsFunc(headings, isSecret) {
		return
	}
	line, lineStart := 1, 0
	for cells, err := rows.Read(); err == nil; cells, err = rows.Read() {
		for i, cell := range cells[:min(len(cells), len(headings))] {
			if !isSecret(headings[i]) || isHarmless(cell) {
				continue
			}
			cellLine, column := rows.FieldPos(i)
			for ; line < cellLine; line++ {
				lineStart = s.lineEnd(lineStart) + 1
			}
			start := lineStart + column - 1
			length := len(cell)
			if s.at(start) == '"' {
				start++
				length += strings.Count(cell, `"`)
			}
			s.hide(start, min(start+length, len(s.text)))
		}
	}
}
