package secrets

import "strings"

// shortestToken is the length of the shortest known shape. It lets the search skip most of a text.
const shortestToken = 20

// shape is a kind of token, known by its prefix.
type shape struct {
	prefixes string
	// fits judges what follows the prefix.
	fits func(rest string) bool
}

func atLeast(n int) func(string) bool { return func(rest string) bool { return len(rest) >= n } }

// unbroken is for prefixes that a name may have too.
func unbroken(n int) func(string) bool {
	return func(rest string) bool {
		return alnums.longestRun(rest) >= n && (digits.any(rest) || len(rest) == alnums.longestRun(rest))
	}
}

var shapes = []shape{
	{"ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", unbroken(16)},
	{"glpat- gldt- glrt- glptt- xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp- sk-ant- sk-proj- sk-svcacct- sk-or- GOCSPX- pypi-Ag AGE-SECRET-KEY-", atLeast(14)},
	{"sk_live_ sk_test_ rk_live_ rk_test_ whsec_", unbroken(12)},
	{"sk-", unbroken(20)},
	{"npm_ hf_ gsk_ xai- pplx- r8_ dop_v1_ doo_v1_ shpat_ shpss_ shpca_ lin_api_ ntn_ glsa_ glc_ sbp_ sntrys_ sntryu_ rubygems_ " +
		"pul- PMAK- nfp_ xkeysib- pscale_tkn_ pscale_pw_", unbroken(30)},
	{"dckr_pat_ sq0atp- sq0csp- tskey- ATATT3 NRAK-", func(rest string) bool { return len(rest) >= 22 && digits.any(rest) }},
	{"dapi key-", func(rest string) bool { return len(rest) == 32 && looksRandom(rest) }},
	{"AKIA ASIA", func(rest string) bool { return len(rest) == 16 && capitals.all(rest) && alnums.all(rest) }},
	{"AIza", func(rest string) bool { return len(rest) >= 30 && len(rest) <= 40 }},
}

type prefixed struct {
	prefix string
	fits   func(string) bool
}

var shapesByInitial = func() (index [256][]prefixed) {
	for _, shape := range shapes {
		for prefix := range strings.FieldsSeq(shape.prefixes) {
			index[prefix[0]] = append(index[prefix[0]], prefixed{prefix, shape.fits})
		}
	}
	return index
}()

// leads are what stands before a token that has no prefix within its own word.
var leads = []string{"Bearer ", "bearer ", "Basic ", "Token ", "token ", "SG.", "ya29.", "hvs.", ".atlasv1.", "dp.pt.", "dp.st."}

// findTokens finds the tokens that their issuers have made recognisable.
func (s *scanner) findTokens() {
	// Each word that is long enough holds one of the bytes that this looks at.
	for at := shortestToken - 1; at < len(s.text); at += shortestToken {
		if !wordBytes[s.text[at]] {
			continue
		}
		start, end := s.skipBack(at, wordBytes), s.skip(at, wordBytes)
		if end-start >= shortestToken {
			end = s.hideToken(start, end)
		}
		at = end
	}
}

// hideToken looks at one long word, and returns the end of what it has looked at.
func (s *scanner) hideToken(start, end int) int {
	if s.at(start-1) == '\\' {
		start++
	}
	if s.has(start, "eyJ") || s.has(end, ".eyJ") {
		return s.hideJWT(start, end)
	}
	for _, lead := range leads {
		if strings.HasSuffix(s.text[:start], lead) && looksRandom(s.text[start:end]) {
			for end = s.skip(end, armorBytes); s.at(end) == '.' && wordBytes[s.at(end+1)]; {
				end = s.skip(end+1, wordBytes)
			}
			s.hide(start, end)
			return end
		}
	}
	for at := start; at <= min(end-shortestToken, start+maxNameBytes); at++ {
		if at > start && alnums[s.text[at-1]] {
			continue
		}
		for _, shape := range shapesByInitial[s.text[at]] {
			if rest, ok := strings.CutPrefix(s.text[at:end], shape.prefix); ok && shape.fits(rest) {
				s.hide(end-len(rest), end)
				return end
			}
		}
	}
	return end
}

// hideJWT hides the claims and signature of a token of which the word is the header or the claims.
func (s *scanner) hideJWT(start, end int) int {
	if s.has(end, ".eyJ") {
		start, end = end+1, s.skip(end+1, wordBytes)
	}
	if s.at(start-1) != '.' || s.at(end) != '.' {
		return end
	}
	end = s.skip(end+1, wordBytes)
	s.hide(start+len("eyJ"), end)
	return end
}
