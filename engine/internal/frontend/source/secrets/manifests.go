package secrets

import (
	"regexp"
	"strings"
	"sync"
)

var (
	secretKind = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(^[ \t#-]*|[{,] *)\\?["']?kind\\?["']? *: *\\?["']?Secret\b`)
	})
	secretData = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)(?:^[ \t#-]*|[{,] *)(\\?["']?(?:data|stringData)\\?["']?) *:`)
	})
	generatorLiterals = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(?:^[ \t#-]*|[{,] *)(literals) *:`) })
)

// findInManifests finds the data of Kubernetes Secrets, and the literals from which Kustomize makes them.
func (s *scanner) findInManifests() {
	if (s.format != yaml && s.format != quoted) || (!strings.Contains(s.text, "Secret") && !strings.Contains(s.text, "secretGenerator:")) {
		return
	}
	for start := 0; start < len(s.text); {
		end := s.next(start+1, "\n---")
		if s.declaresSecret(start, end) {
			s.hideUnder(secretData(), start, end)
		}
		if n := strings.Index(s.text[start:end], "secretGenerator:"); n >= 0 {
			s.hideUnder(generatorLiterals(), start+n, s.blockEnd(start+n, 0))
		}
		start = end
	}
}

// declaresSecret runs the pattern only near the word, since most large manifests merely mention it.
func (s *scanner) declaresSecret(from, to int) bool {
	const reach = 40
	for at := from; ; at += len("Secret") {
		n := strings.Index(s.text[at:to], "Secret")
		if n < 0 {
			return false
		}
		at += n
		if near := s.text[max(from, at-reach):min(to, at+len("Secret")+1)]; strings.Contains(near, "kind") && secretKind().MatchString(near) {
			return true
		}
	}
}

// hideUnder hides every value below the keys that a pattern's group matches.
func (s *scanner) hideUnder(key *regexp.Regexp, from, to int) {
	done := from
	for _, match := range key.FindAllStringSubmatchIndex(s.text[from:to], -1) {
		if from+match[2] < done {
			continue
		}
		switch value := s.skip(from+match[1], spaces); {
		case s.has(value, "{{") && value < s.lineEnd(from+match[1]):
		case (s.at(value) == '{' && !s.has(value, "{{")) || s.at(value) == '[':
			done = s.hideLeaves(value, s.closing(value))
		case s.format == yaml:
			done = s.blockEnd(from+match[1], match[2]-match[0])
			s.hideBlock(s.lineEnd(from+match[1])+1, done)
		}
	}
}

// blockEnd is the end of what stands below the key at an offset, which is in a column. Comments and templates stand anywhere.
func (s *scanner) blockEnd(at, column int) int {
	end := s.lineEnd(at)
	for end < len(s.text) {
		content := s.skip(end+1, blanks)
		indent := content - (end + 1)
		belongs := indent > column || (indent == column && s.has(content, "- ")) || hasAnyPrefix(s.text[content:], "\n", "#", "{{")
		if !belongs {
			break
		}
		end = s.lineEnd(content)
	}
	return end
}
