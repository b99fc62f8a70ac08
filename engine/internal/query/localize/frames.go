package localize

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Frame is a place as a report gives it. Any part may be missing, and the line may be that of another version.
type Frame struct {
	// Path has slashes, and may start with folders of the reporter's machine.
	Path     string
	Line     int
	Function string
}

// frameFormat is how one runtime prints a frame.
type frameFormat struct {
	pattern        *regexp.Regexp
	outermostFirst bool
}

var frameFormats = sync.OnceValue(func() []frameFormat {
	format := func(pattern string, outermostFirst bool) frameFormat {
		pattern = strings.NewReplacer("PATH", `(?P<path>(?:[a-zA-Z]+:)?[^\s:"()]+\.\w+)`, "LINE", `(?P<line>\d+)`).Replace(pattern)
		return frameFormat{regexp.MustCompile(pattern), outermostFirst}
	}
	return []frameFormat{
		format(`File "(?P<path>[^"]+)",? (?:line LINE,? )?in (?P<function>\S+)`, true),             // Python
		format(`^(?:File )?PATH(?::LINE[:,])? in (?P<function>[\w.<>]+)(?:\(.*)?$`, true),          // IPython, pytest
		format(`^PATH:LINE:(?: \w+)?$`, true),                                                      // pytest
		format(`^at (?:\S+/)?(?P<function>[\w.$<>]+)\((?P<file>\w+\.\w+)(?::LINE)?\)`, false),      // JVM
		format(`^at (?P<function>[^\s(]+)\(.*\)(?: in (?P<path>.+):line LINE)?$`, false),           // .NET
		format(`^(?:at|❯) (?:async |new )?(?:(?P<function>\S+) (?:\[.*\] )?)?\(?PATH:LINE`, false), // JavaScript, Rust
		format(`^(?P<function>[\w$.]*)@PATH:LINE`, false),                                          // Firefox, Safari
		format(`^PATH:LINE \+0x`, false),                                                           // Go
		format("^(?:from )?PATH:LINE:in [`'](?:block .*in )?(?P<function>[^']+)'", false),          // Ruby
		format(`^#\d+ PATH\(LINE\):`, false),                                                       // PHP
		format(`^#\d+ +(?:0x\w+ in )?(?P<function>[\w:~]+).* PATH:LINE`, false),                    // gdb, sanitizers
	}
})

// frame adds a line to the trace that is being read, if it is a frame.
func (p *reportParser) frame(line string) bool {
	for _, format := range frameFormats() {
		match := format.pattern.FindStringSubmatch(line)
		if match == nil {
			continue
		}
		part := func(name string) string {
			if at := format.pattern.SubexpIndex(name); at >= 0 {
				return match[at]
			}
			return ""
		}
		path, function := part("path"), part("function")
		if file := part("file"); file != "" {
			path = packageFolder(function) + file
		}
		if strings.HasSuffix(path, ".go") && function == "" {
			// Go writes the function on the line above.
			function = p.previous[:max(0, strings.LastIndexByte(p.previous, '('))]
		}
		p.trace, p.outermostFirst = append(p.trace, newFrame(path, part("line"), function)), format.outermostFirst
		return true
	}
	return false
}

// packageFolder is "a/b/" for the JVM method a.b.Class.method.
func packageFolder(method string) string {
	parts := strings.Split(method, ".")
	return strings.Join(parts[:max(0, len(parts)-2)], "/") + "/"
}

func newFrame(path, line, function string) Frame {
	number, _ := strconv.Atoi(line)
	return Frame{Path: strings.TrimLeft(strings.ReplaceAll(path, `\`, "/"), "./"), Line: number, Function: function}
}

func (p *reportParser) endTrace() {
	if p.trace == nil {
		return
	}
	if p.outermostFirst {
		slices.Reverse(p.trace)
	}
	p.Traces, p.trace = append(p.Traces, p.trace), nil
}
