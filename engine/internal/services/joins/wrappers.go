package joins

import (
	"slices"
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const (
	// maxWrappers is how many functions may lie between a library's call and the one that has the text.
	maxWrappers = 6
	// maxFillings bounds the calls that are tried for one signal.
	maxFillings = 20_000
)

// filled is a signal whose template, in Name, has no slots left but settings. The method is filled along with it.
type filled struct {
	sent
	method string
	// isOfObject tells that a constructor supplied a part, so that the method which uses it stays the sender.
	isOfObject bool
}

// filledSignals gives the signals of a kind, each once for every call that supplies a part of it.
func filledSignals(in Input, kind string) []filled {
	f := filler{calls: map[string][]sent{}}
	var open, stored []sent
	for file, signal := range in.Signals {
		if signal.Kind == kind {
			open = append(open, sent{signal, file})
		} else if signal.Kind == graph.SettingSignal {
			stored = append(stored, sent{signal, file})
		} else if signal.Kind == graph.ArgumentsSignal && slices.Contains(signal.Props.Texts("for"), kind) {
			f.calls[signal.Name] = append(f.calls[signal.Name], sent{signal, file})
		}
	}
	for _, s := range open {
		f.left = maxFillings
		f.fill(filled{sent: s, method: s.Props.Text("method")}, nil)
	}
	values := settingsOf(stored, f.done)
	for i, s := range f.done {
		f.done[i].Name = values.fill(s.Name, s.file)
		if s.has("queue") {
			f.done[i].Props = graph.NewProps().Text("queue", values.fill(withDefaults(s.Props.Text("queue")), s.file)).Done() + s.Props
		}
	}
	return f.done
}

type filler struct {
	calls map[string][]sent // by callee
	done  []filled
	left  int
}

// fill takes one function's slots at a time. Those in tried are passed over, which also ends recursion.
func (f *filler) fill(s filled, tried []string) {
	callees := nextCallees(s.Name, tried)
	if callees == nil || len(tried) == maxWrappers {
		s.Name, s.method = withDefaults(s.Name), withDefaults(s.method)
		f.done = append(f.done, s)
		return
	}
	tried = append(slices.Clip(tried), callees[0])
	supplied := false
	for _, callee := range callees {
		for _, call := range f.calls[callee] {
			if f.left--; f.left < 0 {
				break
			}
			// A test's arguments count only for its own requests, and do not replace what the code says for itself.
			isForeign, called := call.has("test") && !s.has("test"), s.calledBy(call, callees[0])
			if supplied = supplied || !isForeign; !isForeign || called.has("test") {
				f.fill(called, tried)
			}
		}
	}
	if !supplied {
		f.fill(s, tried)
	}
}

// nextCallees names the function of the last slot that is still to be tried.
func nextCallees(template string, tried []string) (callees []string) {
	graph.FillSlots(template, func(p graph.OpenPart) string {
		if p.Callees != nil && !slices.Contains(tried, p.Callees[0]) {
			callees = p.Callees
		}
		return ""
	})
	return callees
}

// calledBy puts in one call's arguments. The caller becomes the sender if it says how the text ends, and not just how it starts.
func (s filled) calledBy(call sent, callee string) filled {
	fill, ending := fillerOf(call, callee), lastWord(s.Name)
	s.Name, s.method = graph.FillSlots(s.Name, fill), graph.FillSlots(s.method, fill)
	s.isOfObject = s.isOfObject || call.has("constructs")
	if lastWord(s.Name) != ending && !s.isOfObject {
		s.From, s.Line, s.file = call.From, call.Line, call.file
		s.Props = graph.NewProps().Bool("test", call.has("test")).Bool("elsewhere", false).Done() + s.Props
	}
	return s
}

// fillerOf fills the slots of one function with a call's arguments.
func fillerOf(call sent, callee string) func(graph.OpenPart) string {
	arguments, values := graph.Arguments{}, call.Props.Texts("values")
	for i, key := range call.Props.Texts("keys") {
		arguments[key] = values[i]
	}
	return func(p graph.OpenPart) string {
		if slices.Contains(p.Callees, callee) {
			return arguments.Fill(p)
		}
		return p.String()
	}
}

// lastWord is a template's last constant part, or the name of a setting.
func lastWord(template string) string {
	text := graph.FillSlots(template, func(p graph.OpenPart) string { return p.Setting })
	text, _, _ = strings.Cut(text, "?")
	words := strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// withDefaults gives up on the slots that no call has filled.
func withDefaults(template string) string {
	return graph.FillSlots(template, func(p graph.OpenPart) string {
		if p.Setting != "" {
			return p.String()
		}
		return p.Fallback
	})
}
