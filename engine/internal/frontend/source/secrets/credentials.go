package secrets

import "strings"

// hideOpaque keeps only the lines that say what kind of key this is.
func (s *scanner) hideOpaque() {
	for start := 0; start < len(s.text); {
		end := s.lineEnd(start)
		if line := s.text[start:end]; !strings.HasPrefix(line, "-----") || strings.Count(line, "-----") != 2 || !strings.HasSuffix(line, "-----") {
			s.hide(start, end)
		}
		start = end + 1
	}
}

var netrcWords = setOf("machine default login password account macdef")

func (s *scanner) hideNetrc() {
	previous := ""
	for start := s.skip(0, spaces); start < len(s.text); {
		end := s.skip(start, nonSpaces)
		word := s.text[start:end]
		if previous == "password" || (!netrcWords[word] && previous != "machine") {
			s.hide(start, end)
			word = ""
		}
		previous, start = word, s.skip(end, spaces)
	}
}

var (
	commentMarks = classOf(" \t#;")
	// settingBytes allow for names such as //registry.example/:_authToken.
	settingBytes = classOf(alnumBytes + "_-./:@")
)

// hideAssignments hides all of a file such as .env but its names and section headings.
func (s *scanner) hideAssignments() {
	for start := 0; start < len(s.text); {
		end := s.lineEnd(start)
		first := s.skip(start, commentMarks)
		isComment := first > s.skip(start, blanks)
		switch value := s.assignedAt(first); {
		case isComment && s.example && (value < 0 || s.text[value-1] == ':'):
		case value >= 0:
			if !isComment {
				end = s.assignmentEnd(value)
			}
			if flag := strings.TrimSpace(s.text[value:end]); flag != "true" && flag != "false" {
				s.hide(value, end)
			}
		case s.at(first) == '[' && s.at(end-1) == ']':
		default:
			s.hide(first, end)
		}
		start = end + 1
	}
}

// assignedAt is where the value starts of the assignment at an offset; -1 when there is none.
func (s *scanner) assignedAt(start int) int {
	if s.has(start, "export ") {
		start += len("export ")
	}
	end := s.skip(start, settingBytes)
	name := s.text[start:end]
	if strings.HasSuffix(name, ":") && blanks[s.at(end)] && keyBytes.all(name[:len(name)-1]) {
		return end
	}
	equals := s.skip(end, blanks)
	// A line of base64 ends in equals signs too.
	isEncoded := base64Bytes.all(name) && !capitals.all(name) && strings.Trim(s.text[equals:s.lineEnd(equals)], "=") == ""
	if name == "" || s.at(equals) != '=' || isEncoded || strings.Contains(name, "://") {
		return -1
	}
	return equals + 1
}

// assignmentEnd follows a value in quotes over its lines.
func (s *scanner) assignmentEnd(value int) int {
	open := s.skip(value, blanks)
	if !quotes[s.at(open)] {
		return s.lineEnd(value)
	}
	closer := s.next(open+1, s.text[open:open+1])
	for closer < len(s.text) && s.text[open] == '"' && s.text[closer-1] == '\\' {
		closer = s.next(closer+1, `"`)
	}
	return s.lineEnd(closer)
}
