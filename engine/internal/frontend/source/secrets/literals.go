package secrets

import "strings"

var (
	literalBytes = allBut(" \t\n\"'`")
	// connectors stand between a name and its value, as in name = "v", "name": "v", name => "v" and env("name") ?? "v".
	connectors = classOf(" \t=:>,|?&)][\"'")
	// typeWords may stand there too.
	typeWords  = setOf("string str String or")
	wordPrefix = classOf("brf@LNu")
	// codeBetween starts what lies between two strings, and is none itself.
	codeBetween = classOf(",+).;:]}")
	identifiers = classOf(alnumBytes + "_")
)

// findLiterals finds the one-word strings that code gives to a secret's name. It pairs no quotes, as it knows no language.
func (s *scanner) findLiterals() {
	for _, quote := range []string{`"`, "'", "`"} {
		for open := s.next(0, quote); open < len(s.text); open = s.next(open+1, quote) {
			end := s.skip(open+1, literalBytes)
			value := s.text[open+1 : end]
			if len(value) < 6 || s.at(end) != quote[0] || codeBetween[value[0]] || !alnums.any(value) {
				continue
			}
			before := open
			if s.at(open-1) == '\\' && s.at(end-1) == '\\' { // code inside a JSON string, as in a notebook
				before, end, value = open-1, end-1, value[:len(value)-1]
			}
			if name := s.receiver(before); name != "" && !strings.Contains(value, "${") && secretInCode(name, value, s.settings) {
				s.hide(open+1, end)
			}
		}
	}
}

// receiver is the name that the string which opens at an offset is given to, if any.
func (s *scanner) receiver(open int) string {
	if wordPrefix[s.at(open-1)] && !identifiers[s.at(open-2)] {
		open--
	}
	if before := s.at(open - 1); quotes[before] || before == '[' {
		return ""
	}
	if s.at(open-1) == '(' {
		return s.receiverOfCall(open - 1)
	}
	return s.nameBefore(open)
}

// conversions pass a string on as it is.
var conversions = []string{"[]byte", "String::from", "new String", "Buffer.from", "SecretStr"}

// receiverOfCall knows setPassword("v"), builder.password("v") and secret = []byte("v").
func (s *scanner) receiverOfCall(bracket int) string {
	for _, conversion := range conversions {
		if strings.HasSuffix(s.text[:bracket], conversion) {
			return s.nameBefore(bracket - len(conversion))
		}
	}
	called := s.text[s.nameStart(bracket):bracket]
	method := called[strings.LastIndexByte(called, '.')+1:]
	isBuilder := method != called && (method == "password" || method == "apiKey" || method == "clientSecret")
	if isBuilder || hasAnyPrefix(method, "set", "Set", "with", "With") {
		return method
	}
	return ""
}

// nameBefore is the name that is given the value which starts at an offset, if any.
func (s *scanner) nameBefore(open int) string {
	end := open
	// A formatter moves a long value to the next line.
	if last := s.skipBack(open, spaces); s.at(last-1) == '=' || s.at(last-1) == ':' {
		end = last
	}
	end = s.skipBack(end, connectors)
	start := s.nameStart(end)
	if typeWords[s.text[start:end]] {
		end = s.skipBack(start, connectors)
		start = s.nameStart(end)
	}
	name, between := s.text[start:end], s.text[end:open]
	switch {
	case strings.EqualFold(name, "by") && identifiesAccount(s.text[max(0, start-maxNameBytes):start]):
		return "PASSWORD"
	case strings.Contains(between, ","):
		// As in define("DB_PASSWORD", "v"), and not as in a list of names.
		if quotes[s.at(end)] && s.at(start-2) == '(' && (capitals.all(name) || strings.Contains(name, ".")) {
			return name
		}
	case strings.ContainsAny(between, "=:|") || strings.Contains(between, "??") || strings.HasSuffix(between, " or "):
		return name
	case between == " " && s.at(start-1) == ' ' && (s.settings || strings.HasSuffix(name, "Password") || name == "PASSWORD" || strings.HasSuffix(s.text[:start], "#define ")):
		return name
	}
	return ""
}

// identifiesAccount tells SQL's CREATE USER app IDENTIFIED BY from the same two words in a sentence.
func identifiesAccount(before string) bool {
	line := strings.ToLower(before[strings.LastIndexByte(before, '\n')+1:])
	return strings.HasSuffix(before, "IDENTIFIED ") || (strings.HasSuffix(line, "identified ") && holdsAny(line, []string{"create user", "alter user", "grant "}))
}

// nameStart is where the name that ends at an offset starts.
func (s *scanner) nameStart(end int) int {
	start := end
	for start > 0 && end-start <= maxNameBytes && keyBytes[s.text[start-1]] {
		start--
	}
	return start
}
