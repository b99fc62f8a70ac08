package secrets

import "strings"

const maxURLBytes = 1000

var (
	urlBytes = allBut(" \t\n\"'`<>\\")
	// standIns are what docs and tests write for a password.
	standIns = setOf("password pass passwd pwd pw p b bar xxx")
	// webhooks are addresses whose path is the secret.
	webhooks = []string{"hooks.slack.com/services/", "discord.com/api/webhooks/", "discordapp.com/api/webhooks/", "api.telegram.org/bot"}
)

// findInURLs finds the passwords and tokens that stand before a host, and the paths of webhooks.
func (s *scanner) findInURLs() {
	for at := s.next(0, "://"); at < len(s.text); at = s.next(at+1, "://") {
		start := at + len("://")
		end := start
		for end < len(s.text) && end-start < maxURLBytes && urlBytes[s.text[end]] && !s.has(end, "://") {
			end++
		}
		address := s.text[start:end]
		for _, webhook := range webhooks {
			if path, ok := strings.CutPrefix(address, webhook); ok && alnums.longestRun(path) >= 16 && !strings.ContainsAny(path, "{(") {
				s.hide(start+len(webhook), end)
			}
		}
		s.hideUserInfo(start, address)
	}
	// Go's MySQL driver takes an address with no scheme.
	for at := s.next(0, "@tcp("); at < len(s.text); at = s.next(at+1, "@tcp(") {
		start := at
		for start > 0 && at-start < maxNameBytes && urlBytes[s.text[start-1]] {
			start--
		}
		s.hideUserInfo(start, s.text[start:at+1])
	}
}

func (s *scanner) hideUserInfo(start int, address string) {
	first := strings.IndexByte(address, '@')
	if first < 0 {
		return
	}
	// A password may hold an @ itself.
	host, _, _ := strings.Cut(address[first:], ",")
	if name, _, _ := strings.Cut(host, "/"); strings.ContainsAny(name, ".:") {
		host = name
	}
	end := first + strings.LastIndexByte(host, '@')
	user, password, hasPassword := strings.Cut(address[:end], ":")
	port, _, hasPath := strings.Cut(password, "/")
	switch {
	case strings.ContainsAny(user, "/?#["):
	case looksRandom(user) && (!hasPassword || password == "" || password == "x-oauth-basic"):
		s.hide(start, start+len(user))
	case hasPath && (digits.all(port) || strings.ContainsAny(port, "{%$")):
	case isHarmless(password) || strings.ContainsAny(password, "{}[]()") || (s.format == code && standIns[strings.ToLower(password)]):
	case s.format != yaml && s.format != ini && (password[0] == '$' || password[0] == '%') && len(password) > 1 && letters[password[1]] && !mixesDigits(password):
	default:
		s.hide(start+len(user)+1, start+end)
	}
}
