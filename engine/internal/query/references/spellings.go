package references

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// spelling is one way to write a symbol's name.
type spelling struct {
	text string
	// derive makes this spelling from a name, and gives "" for one that has none. It is nil for the name itself.
	derive func(name string) string
	// abroad marks a spelling that only other languages use, such as templates.
	abroad bool
}

// core is a name without the signs that some languages put around it, as in $name, @name and name?.
func core(name string) string {
	return strings.TrimFunc(name, func(r rune) bool { return !graph.IsWordRune(r) })
}

// spellingsOf lists the name, and what the conventions of its language make of it.
func spellingsOf(symbol Symbol, rules *facts.Rules) []spelling {
	name := core(symbol.Name)
	if name == "" {
		return nil
	}
	spellings := []spelling{{text: name}}
	add := func(abroad bool, derive func(string) string) {
		if text := derive(name); text != "" && text != name {
			spellings = append(spellings, spelling{text, derive, abroad})
		}
	}
	switch {
	case rules.Spellings == facts.Accessors && symbol.Label == graph.Method:
		add(true, propertyOf)
	case rules.Spellings == facts.Accessors && symbol.Label == graph.Field:
		for _, prefix := range accessorPrefixes {
			add(false, func(name string) string { return prefix + withFirst(unicode.ToUpper, name) })
		}
	case rules.Spellings == facts.Hyphens:
		add(true, hyphenated)
	case rules.Spellings == facts.MagicMembers && symbol.Label == graph.Method:
		add(false, scopeOf)
		add(false, attributeOf)
	case rules.DecoratorSuffix != "" && symbol.Label.IsType():
		add(false, func(name string) string { return strings.TrimSuffix(name, rules.DecoratorSuffix) })
	}
	return spellings
}

var accessorPrefixes = []string{"get", "set", "is"}

func withFirst(change func(rune) rune, name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(change(first)) + name[size:]
}

// propertyOf gives home for getHome.
func propertyOf(accessor string) string {
	for _, prefix := range accessorPrefixes {
		rest, ok := strings.CutPrefix(accessor, prefix)
		if first, _ := utf8.DecodeRuneInString(rest); ok && unicode.IsUpper(first) {
			return withFirst(unicode.ToLower, rest)
		}
	}
	return ""
}

// scopeOf gives paid for scopePaid.
func scopeOf(method string) string {
	if rest, ok := strings.CutPrefix(method, "scope"); ok && startsUpper(rest) {
		return withFirst(unicode.ToLower, rest)
	}
	return ""
}

// attributeOf gives full_name for getFullNameAttribute and setFullNameAttribute.
func attributeOf(method string) string {
	accessor, ok := strings.CutSuffix(method, "Attribute")
	if !ok || strings.HasPrefix(accessor, "is") {
		return ""
	}
	property := propertyOf(accessor)
	return strings.ReplaceAll(cmp.Or(hyphenated(property), property), "-", "_")
}

// hyphenated gives price-tag for PriceTag and priceTag, and "" for a name of one word.
func hyphenated(name string) string {
	var words strings.Builder
	previous := 'A'
	for _, r := range name {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsDigit(previous)) {
			words.WriteByte('-')
		}
		words.WriteRune(unicode.ToLower(r))
		previous = r
	}
	if !strings.Contains(words.String(), "-") {
		return ""
	}
	return words.String()
}
