package notes

import (
	"fmt"
	"slices"
	"strings"
)

// Heading is a line of Markdown that starts a section.
type Heading struct {
	Level int
	Name  string
	// The line is document[start:end], with its line ending.
	start, end int
}

func (h Heading) String() string { return strings.Repeat("#", h.Level) + " " + h.Name }

// Headings returns a document's # headings, passing over fenced code.
func Headings(document string) (headings []Heading) {
	at, fence := 0, ""
	for line := range strings.Lines(document) {
		start := at
		at += len(line)
		line = strings.TrimPrefix(line, "\uFEFF")
		text := strings.TrimSpace(line)
		name := strings.TrimLeft(text, "#")
		switch level := len(text) - len(name); {
		case fence != "":
			if strings.HasPrefix(text, fence) && strings.Trim(text, fence[:1]) == "" {
				fence = ""
			}
		case strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t"):
		case strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~"):
			fence = text[:len(text)-len(strings.TrimLeft(text, text[:1]))]
		case level >= 1 && level <= 6 && strings.IndexAny(name, " \t") == 0:
			if unclosed := strings.TrimRight(name, "#"); strings.HasSuffix(unclosed, " ") {
				name = unclosed
			}
			headings = append(headings, Heading{Level: level, Name: strings.TrimSpace(name), start: start, end: at})
		}
	}
	return headings
}

// Section is a heading's name and all that stands under it, deeper headings included.
type Section struct{ Name, Body string }

// SplitSections cuts a document at its shallowest headings.
func SplitSections(document string) (sections []Section, err error) {
	headings := Headings(document)
	if len(headings) == 0 || strings.Trim(document[:headings[0].start], " \t\r\n\uFEFF") != "" {
		return nil, fmt.Errorf("the content must start with a heading, such as %q", "## Decisions")
	}
	for i := 0; i < len(headings); {
		end, next := sectionEnd(document, headings, i)
		sections, i = append(sections, Section{headings[i].Name, document[headings[i].end:end]}), next
	}
	return sections, nil
}

// sectionEnd returns where the section of headings[i] ends, and the position of the heading there.
func sectionEnd(document string, headings []Heading, i int) (offset, next int) {
	for next = i + 1; next < len(headings); next++ {
		if headings[next].Level <= headings[i].Level {
			return headings[next].start, next
		}
	}
	return len(document), next
}

// SetSection rewrites the section of exactly this name and keeps every other byte. It appends one that does not exist.
func SetSection(document string, section Section) (edited string, added bool, err error) {
	name := strings.TrimSpace(section.Name)
	if written := Headings(name); len(written) == 1 {
		name = written[0].Name
	}
	if name == "" || strings.ContainsAny(name, "\r\n") {
		return "", false, fmt.Errorf("%q cannot be a section's name; give one line of text", section.Name)
	}
	newline := "\n"
	if strings.Contains(document, "\r\n") {
		newline = "\r\n"
	}
	body := strings.ReplaceAll(strings.Trim(strings.ReplaceAll(section.Body, "\r\n", "\n"), "\n"), "\n", newline) + newline

	headings, named := Headings(document), func(h Heading) bool { return h.Name == name }
	at := slices.IndexFunc(headings, named)
	if at < 0 {
		for document != "" && !strings.HasSuffix(document, newline+newline) {
			document += newline
		}
		return document + "## " + name + newline + body, true, nil
	}
	if slices.ContainsFunc(headings[at+1:], named) {
		return "", false, fmt.Errorf("more than one section is called %q; rename one with mode=update", name)
	}
	end, _ := sectionEnd(document, headings, at)
	head, old := document[:headings[at].end], document[headings[at].end:end]
	if !strings.HasSuffix(head, "\n") {
		head += newline
	}
	// The blank lines around the old text are the author's layout.
	if strings.HasPrefix(old, newline) && strings.TrimSpace(old) != "" {
		head += newline
	}
	if strings.HasSuffix(old, newline+newline) || old == newline {
		body += newline
	}
	return head + body + document[end:], false, nil
}
