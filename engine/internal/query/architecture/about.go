package architecture

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
)

// About says what the project is, in the words of its README or else of its manifest.
func (s *Scope) About(read query.ReadSource) string {
	return cmp.Or(s.readme(read, cmp.Or(s.Folder(), ".")), s.packageFile(read, "package.json").Description, s.packageFile(read, "composer.json").Description)
}

// packageManifest is what package.json and composer.json have in common.
type packageManifest struct {
	Description    string
	PackageManager string
	Scripts        map[string]json.RawMessage
}

// packageFile is empty for a manifest that is missing or broken.
func (s *Scope) packageFile(read query.ReadSource, name string) (manifest packageManifest) {
	text, _, _ := read(s.prefix + name)
	_ = json.Unmarshal([]byte(text), &manifest)
	return manifest
}

var readmePatterns = sync.OnceValue(func() (p struct{ hidden, link, markup *regexp.Regexp }) {
	p.hidden = regexp.MustCompile("(?s)<!--.*?-->|```.*?```|<h\\d.*?</h\\d>|!\\[[^\\]]*\\](\\([^)]*\\)|\\[[^\\]]*\\])?")
	p.link = regexp.MustCompile(`\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])?`)
	p.markup = regexp.MustCompile("<[^>]*>|`_|[*`]|\\b_|_\\b")
	return p
})

// readme returns the first paragraph of a folder's README that is running text, and not a heading, badges or a list of links.
func (s *Scope) readme(read query.ReadSource, folder string) string {
	const readBytes, leastWords = 16 << 10, 5
	text, re := "", readmePatterns()
	for _, name := range []string{"README.md", "readme.md", "Readme.md", "README.rst", "README.adoc", "README.txt", "README.markdown", "README"} {
		if text == "" {
			text, _, _ = read(path.Join(folder, name))
		}
	}
	for paragraph := range strings.SplitSeq(re.hidden.ReplaceAllString(text[:min(len(text), readBytes)], ""), "\n\n") {
		var prose []string
		for line := range strings.Lines(paragraph) {
			trimmed := strings.TrimSpace(line)
			switch {
			case trimmed == "":
			case strings.Trim(trimmed, "=-~") == "":
				prose = nil
			case !strings.ContainsAny(trimmed[:1], "#|.:>=-") && !strings.HasPrefix(trimmed, "* ") && !strings.Contains(trimmed, "]: "):
				prose = append(prose, trimmed)
			}
		}
		joined := strings.Join(prose, " ")
		unlinked := re.markup.ReplaceAllString(re.link.ReplaceAllString(joined, ""), "")
		isLinks := strings.Count(joined, "<a ") > 1 || strings.Contains(unlinked, "|")
		isInstruction := strings.HasSuffix(unlinked, ":") && !strings.Contains(unlinked, ". ") && !strings.Contains(unlinked, " is ")
		if isInstruction {
			return ""
		}
		if len(strings.Fields(unlinked)) >= leastWords && !isLinks {
			return strings.Join(strings.Fields(re.markup.ReplaceAllString(re.link.ReplaceAllString(joined, "$1"), "")), " ")
		}
	}
	return ""
}

func firstSentence(text string) string {
	text, _, _ = strings.Cut(strings.TrimSpace(text), "\n\n")
	sentence, _, _ := strings.Cut(strings.Join(strings.Fields(text), " "), ". ")
	return strings.TrimSuffix(sentence, ".")
}
