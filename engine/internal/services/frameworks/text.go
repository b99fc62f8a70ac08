package frameworks

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const (
	maxTextBytes     = 400
	maxTemplateBytes = 1000
)

// constant is a string that is known whole.
func (n node) constant() (string, bool) {
	text := n.text()
	return text, n.exists() && !strings.Contains(text, graph.Hole)
}

// constants lists the strings of a list, or the one string.
func (n node) constants() (texts []string) {
	for _, item := range n.each() {
		if text, ok := item.constant(); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// text is a string with graph.Hole for what is known only at run time. No node gives "".
func (n node) text() string { return facts.Clip(graph.WithoutSlots(n.template()), maxTextBytes) }

// template is a text that keeps a slot for each parameter and setting in it.
func (n node) template() string {
	steps := 8 * maxSteps
	return n.textWithin(&steps)
}

func (n node) textWithin(steps *int) string {
	if !n.exists() {
		return ""
	}
	return n.partWithin(steps)
}

// partWithin is the template of an expression that stands in the source, so that none means an unknown one.
func (n node) partWithin(steps *int) string {
	if *steps--; *steps < 0 {
		return graph.Hole
	}
	if key, ok := n.keyInRow(); ok {
		return key
	}
	n = n.inRow().or(n)
	switch e := n.expr(); {
	case e.Kind == facts.String:
		return e.Text
	case e.Kind == facts.Concat:
		return facts.Clip(strings.Join(textsOf(n.items(), steps), ""), maxTemplateBytes)
	case e.Kind == facts.Union:
		return n.branchOf(textsOf(n.items(), steps))
	case e.Kind == facts.FirstKnown:
		return mostTelling(textsOf([]node{n.to(e.X), n.to(e.Y)}, steps))
	case e.Kind == facts.Parameter:
		return n.slot("", n.parameterDefault(steps))
	case n.isCall():
		return n.formatted(steps)
	case e.X != 0 && (slices.Contains(transparent, e.Kind) || e.Kind == facts.Pick && e.Index == 0 && n.to(e.X).isCall()):
		return n.to(e.X).partWithin(steps)
	}
	if value := n.assigned(); value.exists() {
		return value.partWithin(steps)
	}
	if n.is(facts.Member) && n.expr().Text == "value" && n.file.Family == python { // of an enumeration's member
		return n.to(n.expr().X).partWithin(steps)
	}
	if n.carrierOfName(n.expr().Text)&^carriesDetail != 0 && n.assignedHere().exists() {
		return n.assignedHere().partWithin(steps)
	}
	return n.unassigned()
}

// maxBranches is how many of a value's alternatives are each taken for a request or a message.
const maxBranches = 3

// branch says which alternative is being taken, and whether there are more.
type branch struct {
	index   int
	hasNext bool
}

// applyToBranches runs a rule once for each alternative of its texts, as of id ? "PUT" : "POST". Conditions in one call go together.
func (c call) applyToBranches(apply func(call)) {
	for c.branch = (&branch{hasNext: true}); c.branch.hasNext && c.branch.index < maxBranches; c.branch.index++ {
		c.branch.hasNext = false
		apply(c)
	}
	c.branch = nil
}

func (s *scan) branchOf(texts []string) string {
	if _, hasDefault := graph.SolePart(texts[0]); s.branch == nil || hasDefault || slices.Contains(texts, graph.Hole) {
		return mostTelling(texts)
	}
	s.branch.hasNext = s.branch.hasNext || s.branch.index < len(texts)-1
	return texts[min(s.branch.index, len(texts)-1)]
}

// mostTelling picks one of the texts that a value may have. A constant after a setting or a parameter is its default.
func mostTelling(texts []string) string {
	known := slices.IndexFunc(texts, func(text string) bool { return graph.WithoutSlots(text) != graph.Hole })
	open := slices.IndexFunc(texts, func(text string) bool { return text != graph.Hole })
	part, isSole := graph.SolePart(texts[max(0, open)])
	if isSole && known > open {
		part.Fallback = texts[known]
		return part.String()
	}
	return texts[max(0, known, open)]
}

func textsOf(nodes []node, steps *int) []string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = n.partWithin(steps)
	}
	return texts
}

var placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%(\(\w+\))?[-+#.\d]*[a-zA-Z]|\{\w*\}`) })

// formatted follows the functions that build strings and addresses.
func (n node) formatted(steps *int) string {
	if setting, ok := n.settingRead(steps); ok {
		return setting
	}
	if callees := n.Named(n.callee().site); len(callees) > 0 {
		return n.returnedBy(callees[0], steps)
	}
	args := n.items()
	switch receiver := n.receiver(); n.lastName() {
	case "Sprintf", "sprintf", "format", "Format", "formatted", "__mod__":
		if template := receiver.origin(); template.is(facts.String) || template.is(facts.Concat) {
			args = append([]node{template}, slices.Concat(eachOf(args)...)...)
		}
		return fill(textsOf(args, steps))
	case "__add__", "concat", "plus":
		return strings.Join(textsOf(append([]node{receiver}, args...), steps), "")
	case "$promote": // Java's + between two names
		if text := strings.Join(textsOf(args, steps), ""); strings.Trim(text, graph.Hole) != "" {
			return text
		}
	case "Field":
		return n.named("default").or(n.arg(0)).textWithin(steps)
	case "__getitem__":
		return receiver.entryOfRecord(n.arg(0).origin().expr().Text).partWithin(steps)
	case "unwrap_or", "orElse":
		return mostTelling(textsOf([]node{receiver, n.arg(0)}, steps))
	case "urljoin", "JoinPath":
		return joinSegments(textsOf(args, steps))
	case "join", "Join":
		if endsInAny(receiver.external(), "path path.default path.posix posixpath") {
			return joinSegments(textsOf(args, steps))
		}
		if separator := receiver.origin(); separator.is(facts.String) && n.arg(0).origin().isList() {
			return strings.Join(textsOf(n.arg(0).each(), steps), separator.expr().Text)
		}
	case "URL", "Uri", "URI", "create", "parse", "Parse", "from", "String", "string", "str", "Request", "encodeURI":
		if n.lastName() == "String" && receiver.exists() && len(args) > 0 {
			return graph.Hole // config.String(key) is no conversion
		}
		if len(args) > 0 {
			return args[0].partWithin(steps)
		}
		fallthrough
	case "toString", "ToString", "to_string", "to_owned", "as_str", "into", "unwrap", "expect", "strip", "lstrip", "rstrip", "trim", "TrimEnd", "TrimStart":
		return receiver.textWithin(steps)
	case "TrimSuffix", "TrimPrefix", "TrimRight", "TrimLeft":
		return n.arg(0).partWithin(steps)
	}
	return n.builtAddress(steps)
}

// builtAddress reads the chain of a builder, as in fromUriString(base).path("/users").toUriString().
func (n node) builtAddress(steps *int) string {
	var parts []string
	for step := n; step.isCall() && len(parts) < maxSteps; step = step.receiver().plain() {
		if slices.Contains([]string{"path", "pathSegment", "fromUriString", "fromHttpUrl", "fromPath"}, step.lastName()) {
			parts = append(textsOf(step.items(), steps), parts...)
		}
	}
	if parts == nil || n.file.Family != jvm {
		return graph.Hole
	}
	return joinSegments(parts)
}

func eachOf(nodes []node) (lists [][]node) {
	for _, n := range nodes {
		lists = append(lists, n.each())
	}
	return lists
}

// fill puts the rest of the texts into the first, in order.
func fill(texts []string) string {
	if len(texts) == 0 {
		return graph.Hole
	}
	template, values := texts[0], texts[1:]
	return placeholders().ReplaceAllStringFunc(template, func(placeholder string) string {
		if len(values) == 0 || strings.ContainsFunc(placeholder[1:len(placeholder)-1], unicode.IsLetter) {
			return graph.Hole
		}
		value := values[0]
		values = values[1:]
		return value
	})
}

// joinSegments puts one slash between the parts that are not empty.
func joinSegments(parts []string) (joined string) {
	for _, part := range parts {
		if joined != "" && part != "" {
			joined, part = strings.TrimSuffix(joined, "/")+"/", strings.TrimPrefix(part, "/")
		}
		joined += part
	}
	return joined
}

var httpMethods = graph.HTTPMethods

// methodIn finds the HTTP method that a name starts with, once some prefixes are off: GET for getForObject and MapGet.
func methodIn(name string) string {
	name = strings.ToUpper(name)
	for _, prefix := range []string{"MAP", "HTTP", "METHOD"} {
		name = strings.TrimPrefix(name, prefix)
	}
	for _, method := range httpMethods {
		if strings.HasPrefix(name, method) {
			return method
		}
	}
	if name == "DEL" {
		return "DELETE"
	}
	return graph.AnyMethod
}

// methods reads a method or a list of them, as strings or as a library's constants. It gives fallback when there is no node.
func (n node) methods(fallback string) (methods []string) {
	for _, item := range n.each() {
		text, isConstant := item.constant()
		if !isConstant {
			text = item.origin().lastName()
		}
		methods = append(methods, methodIn(text))
	}
	if methods == nil {
		return []string{fallback}
	}
	return methods
}
