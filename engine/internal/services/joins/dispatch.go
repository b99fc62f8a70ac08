package joins

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// dispatch leads each place that hands work to a bus, a hook or a signal straight to the code that does it.
var dispatch = Pass{Name: "dispatch", NeedsSignal: needs(signals.Dispatch{}), Run: func(in Input, unit *graph.Unit) {
	all, handlers := signals.Of[signals.Dispatch](in.Signals), map[string][]signals.Dispatch{}
	for _, s := range all {
		if s.Role == signals.Serves {
			handlers[s.Key] = append(handlers[s.Key], s)
		}
	}
	links := newSiteLinks(unit)
	for _, s := range all {
		if s.Role != signals.Uses {
			continue
		}
		for _, handler := range handlers[s.Key] {
			// A test's handler is there only while tests run, and two guesses prove nothing.
			if (handler.Test && !s.Test) || (handler.Tentative && s.Tentative) || handler.From == s.From {
				continue
			}
			kind := graph.Calls
			if s.Later || handler.Later {
				kind = graph.AsyncCalls
			}
			links.linkSite(s.Sender, handler.From, kind, handler.Via)
		}
	}
	links.finish()
}}
