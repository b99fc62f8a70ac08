package selection

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query/impact/lex"
)

// word stands for a name. Two names with one hash only select more tests.
type word uint32

func wordOf(name string) word { return word(xxhash.Sum64String(strings.Trim(name, "$#@?!="))) }

// use is how a name is written.
type use uint8

const (
	// asMember follows a dot.
	asMember use = iota
	// asFree is called or imported by its bare name.
	asFree
	// asText stands in a string or a template.
	asText
	// asFixture is a bare name in a Python test, which pytest may fill from a fixture.
	asFixture
)

type mention struct {
	word word
	line int32
	use  use
}

// sign is a word that tells what the code around it does.
type sign uint8

const (
	callsSuper sign = iota + 1
	// reflects looks a member up by a computed name, and reflectsOnSelf does so on its own receiver.
	reflects
	reflectsOnSelf
	sendsRequest
	namesRoute
	followsRedirects
	redirects
	launchesProgram
	bootsApplication
	isAutouse
	startsDecorator
)

var signsByWord = func() map[string]sign {
	signs := map[string]sign{}
	for s, words := range map[sign]string{
		callsSuper: "super base parent",
		reflects: "getattr getmembers globals methodcaller send public_send __send__ const_get constantize call_user_func call_user_func_array " +
			"MethodByName getMethod getDeclaredMethod GetMethod Reflect",
		sendsRequest: "client async_client api_client test_client TestClient APIClient AsyncClient supertest inject ServeHTTP NewServer NewTLSServer " +
			"mockMvc MockMvc webTestClient WebTestClient TestRestTemplate RestAssured CreateClient GetAsync PostAsync SendAsync " +
			"getJson postJson putJson patchJson deleteJson visit IntegrationTest",
		namesRoute:       "reverse reverse_lazy url_for url_path_for route",
		followsRedirects: "follow follow_redirect follow_redirects followRedirect followingRedirects assertRedirects visit",
		redirects:        "redirect redirect_to HttpResponseRedirect RedirectResponse Redirect success_url get_success_url get_absolute_url",
		launchesProgram:  "subprocess runpy execa child_process spawnSync execFile execFileSync execSync testscript Executable cargo_bin Open3 ProcessBuilder",
		bootsApplication: "SpringBootTest WebMvcTest DataJpaTest WebFluxTest ContextConfiguration QuarkusTest MicronautTest WebApplicationFactory TestServer",
		isAutouse:        "autouse",
	} {
		for _, name := range strings.Fields(words) {
			signs[name] = s
		}
	}
	return signs
}()

type marker struct {
	sign sign
	line int32
}

// literal is a short string without spaces, in which hole stands for a computed part.
type literal struct {
	text string
	line int32
	// label is the word before it, as in name="x" and reverse("x").
	label string
}

const (
	hole            = "\x00"
	maxLiteralBytes = 240
)

// clues are what a file's text says beyond the graph. They depend on the text alone.
type clues struct {
	mentions []mention
	markers  []marker
	literals []literal
	// routeHelpers are the names in a Ruby test that end in _path or _url.
	routeHelpers []literal
}

func (c *clues) has(s sign) bool {
	return slices.ContainsFunc(c.markers, func(m marker) bool { return m.sign == s })
}

func (c *clues) mention(name string, line int32, u use) {
	m := mention{wordOf(name), line, u}
	if count := len(c.mentions); count == 0 || c.mentions[count-1] != m {
		c.mentions = append(c.mentions, m)
	}
}

// codeClues reads a source file.
func codeClues(language, text string, isTest bool) *clues {
	syntax := lex.For(language)
	if syntax == nil {
		syntax = lex.Plain
	}
	tokens := slices.DeleteFunc(syntax.Tokens(text), func(t lex.Token) bool { return t.Kind == lex.Comment || t.Kind == lex.Docstring })
	s := &scanner{clues: new(clues), tokens: tokens, language: language, isTest: isTest}
	for i, t := range tokens {
		if t.Indent > 0 || t.Kind == lex.String {
			s.inImport = false
		}
		switch {
		case t.Kind == lex.Word:
			s.word(i)
		case t.Kind == lex.String:
			s.wordsInString(t)
			s.literal(i)
		case t.Is("@") && s.at(i-1).Line < t.Line:
			s.markers = append(s.markers, marker{startsDecorator, t.Line})
		case t.Is("[") && s.at(i-1).Text == "this" && !s.at(i+1).Is("]"), t.Is("${") && s.at(i-1).Is(">") && s.at(i-3).Text == "this":
			s.markers = append(s.markers, marker{reflectsOnSelf, t.Line})
		}
	}
	s.mentions = slices.Clone(s.mentions)
	return s.clues
}

type scanner struct {
	*clues
	tokens           []lex.Token
	language         string
	isTest, inImport bool
	// joinedUntil is the last token of the latest concatenation.
	joinedUntil int
}

func (s *scanner) at(i int) lex.Token {
	if i < 0 || i >= len(s.tokens) {
		return lex.Token{Kind: lex.Comment}
	}
	return s.tokens[i]
}

func (s *scanner) word(i int) {
	t, before, after := s.tokens[i], s.at(i-1), s.at(i+1)
	if t.Text[0] <= '9' {
		return
	}
	if found := signsByWord[t.Text]; found != 0 {
		s.sign(i, found)
	}
	if s.isTest && s.language == "ruby" && (strings.HasSuffix(t.Text, "_path") || strings.HasSuffix(t.Text, "_url")) && !before.Is(".") {
		s.routeHelpers = append(s.routeHelpers, literal{text: strings.Clone(t.Text), line: t.Line})
	}
	isArrow := before.Is(">") && s.at(i-2).Is("-") && s.language != "python"
	switch {
	case before.Is(".") || isArrow || (before.Is(":") && s.at(i-2).Is(":")):
		s.mention(t.Text, t.Line, asMember)
	case after.Is("(") || s.inImport || s.language == "ruby":
		s.mention(t.Text, t.Line, asFree)
	case s.isTest && s.language == "python":
		s.mention(t.Text, t.Line, asFixture)
	case before.Is("{,") && after.Is("},") && familyOf(s.language) == "javascript":
		s.mention(t.Text, t.Line, asMember) // it may be destructured
	}
	if t.Text == "import" && (s.language == "python" || familyOf(s.language) == "javascript") {
		s.inImport = true
	}
}

func (s *scanner) sign(i int, found sign) {
	t, opens := s.tokens[i], s.at(i+1).Is("(")
	switch found {
	case callsSuper:
		if t.Text != "super" && !s.at(i+1).Is(":") && s.language != "csharp" {
			return
		}
	case reflects:
		if strings.Contains(t.Text, "send") && s.language != "ruby" {
			return
		}
		onSelf := s.at(i+2).Text == "self" || s.at(i+2).Text == "cls" || (s.language == "ruby" && !s.at(i-1).Is("."))
		isConstant := s.at(i+4).Kind == lex.String && s.at(i+5).Is(",)") && !strings.ContainsAny(s.at(i+4).Text, "{%")
		if isConstant {
			return
		}
		if opens && onSelf && !s.at(i+3).Is(".") {
			found = reflectsOnSelf
		}
	case namesRoute:
		if !opens {
			return
		}
	}
	s.markers = append(s.markers, marker{found, t.Line})
}

// wordsInString passes over prose: it takes the words of a name, a path or a template, and those that are written like code.
func (s *scanner) wordsInString(t lex.Token) {
	text := t.Text
	takesAll := !strings.ContainsAny(text, " \n") || strings.Contains(text, "{{") || strings.Contains(text, "{%") || strings.Contains(text, "<%")
	eachWord(text, func(start, end int) {
		isMember := start > 0 && strings.IndexByte(".|", text[start-1]) >= 0
		if takesAll || isMember || (end < len(text) && text[end] == '(') {
			s.mention(text[start:end], t.Line, asText)
		}
	})
}

func eachWord(text string, do func(start, end int)) {
	start := 0
	for end := 0; end <= len(text); end++ {
		if end < len(text) && lex.IsWordByte(text[end]) {
			continue
		}
		if end > start && text[start] > '9' {
			do(start, end)
		}
		start = end + 1
	}
}

var computedPart = regexp.MustCompile(`[$#]?\{[^{}]*\}|%(\(\w+\))?[sdvq]|\$\w+`)

func withHoles(text string) string {
	if !strings.ContainsAny(text, "{%$") {
		return strings.Clone(text)
	}
	return computedPart.ReplaceAllString(text, hole)
}

// literal joins a string with those that are added to it.
func (s *scanner) literal(i int) {
	if i <= s.joinedUntil && i > 0 {
		return
	}
	joiner := "+"
	if s.language == "php" {
		joiner = "."
	}
	text, before := s.tokens[i].Text, i-1
	if len(text) > maxLiteralBytes {
		return
	}
	if s.at(before).Kind == lex.Word && len(s.at(before).Text) == 1 {
		before-- // a prefix, as in f"..."
	}
	if s.at(before).Is(joiner) || (s.at(before).Is("=") && s.at(before-1).Is(joiner)) {
		text = hole + text
	}
	for s.joinedUntil = i; s.at(s.joinedUntil+1).Is(joiner) && len(text) <= maxLiteralBytes; {
		s.joinedUntil += 2
		if next := s.at(s.joinedUntil); next.Kind == lex.String {
			text += next.Text
		} else {
			text, s.joinedUntil = text+hole, s.endOfOperand(s.joinedUntil)
		}
	}
	text, _, _ = strings.Cut(withHoles(text), "?")
	if strings.Trim(text, hole) == "" || strings.ContainsAny(text, " \n") {
		return
	}
	var label string
	if s.at(before).Is("=(:") && s.at(before-1).Kind == lex.Word {
		label = strings.Clone(s.at(before - 1).Text)
	}
	s.literals = append(s.literals, literal{text, s.tokens[i].Line, label})
}

// endOfOperand is the last token of an operand such as a.b(c).
func (s *scanner) endOfOperand(i int) int {
	const longestOperand = 24
	depth := 0
	for end := i; end < min(i+longestOperand, len(s.tokens)); end++ {
		if s.at(end).Is("([") {
			depth++
		} else if s.at(end).Is(")]") {
			depth--
		}
		next := s.at(end + 1)
		goesOn := s.at(end).Is(".$>-") || next.Is("([-") || (next.Is(".") && s.language != "php")
		if depth <= 0 && !goesOn {
			return end
		}
	}
	return i
}

var templateTag = regexp.MustCompile(`(?s)\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|[$#*@]\{.*?\}|\{!!.*?!!\}|@[\w.]+(\(.*?\))?`)

// templateClues takes every word inside a template's tags.
func templateClues(text string) *clues {
	c, seen := new(clues), map[string]bool{}
	for _, tag := range templateTag.FindAllString(text, -1) {
		eachWord(tag, func(start, end int) {
			if name := tag[start:end]; !seen[name] {
				seen[name] = true
				c.mention(name, 1, asText)
			}
		})
		for _, t := range lex.Plain.Tokens(tag) {
			if t.Kind == lex.String && len(t.Text) <= maxLiteralBytes && t.Text != "" && !strings.ContainsAny(t.Text, " \n") {
				c.literals = append(c.literals, literal{text: withHoles(t.Text), line: 1})
			}
		}
	}
	return c
}

var configuredName = regexp.MustCompile(`[\w@-]+([./:][\w@-]+)+`)

// settingsClues takes the paths and dotted names in a runner's settings.
func settingsClues(text string) *clues {
	c := new(clues)
	for _, name := range configuredName.FindAllString(text, -1) {
		c.literals = append(c.literals, literal{text: strings.Clone(name), line: 1})
	}
	return c
}
