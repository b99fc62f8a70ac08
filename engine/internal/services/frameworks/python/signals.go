package python

import (
	"cmp"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(signalsOfDjangoAndBlinker) }

const signalVia = "signal"

func signalsOfDjangoAndBlinker() scan.Framework {
	return scan.Framework{
		Name: "Django signals and Blinker", Kind: scan.Dispatch, Family: scan.Python, Packages: []string{"django.dispatch"},
		Decorators: scan.Rules{"receiver": func(c scan.Call) {
			for _, signal := range c.Arg(0).Or(c.Keyword("signal")).Each() {
				receives(c, signal, c.From, c.Keyword("sender"))
			}
		}},
		File: func(s *scan.Scan) {
			for c := range s.CallsNamed("connect") {
				if receiver, ok := c.Arg(0).Or(c.Keyword("receiver")).Function(); ok && !receiver.Get().Traits.Has(facts.Hidden) {
					receives(c, c.Receiver(), receiver, c.Keyword("sender").Or(c.Arg(1)))
				}
			}
			for c := range s.Uses(facts.DecoratorRef) {
				if c.Name == "connect" || c.Name == "connect_via" {
					receives(c, c.Receiver(), c.From, c.Arg(0))
				}
			}
			for c := range s.CallsNamed("send", "send_robust", "asend", "asend_robust", "send_async") {
				if key := signalKey(c.Receiver()); key != "" {
					sendsSignal(c, key, c.Keyword("sender").Or(c.Arg(0)))
				}
			}
		},
	}
}

// signalKey names a signal by its variable or, for one of a library's own, by its name. It is empty for anything else.
func signalKey(signal scan.Node) string {
	name := signal.ExternalName()
	if !scan.StartsWith(name, []string{"django", "blinker", "flask"}) || !strings.Contains(strings.ToLower(name), "signal") {
		return ""
	}
	if made := signal.Origin(); made.LastName() == "signal" && made.Arg(0).Literal() != "" {
		return "signal named " + made.Arg(0).Literal()
	}
	for _, variable := range signal.Named(signal.Site) {
		return "signal " + scan.Key(variable)
	}
	if strings.HasSuffix(name, ")") {
		return ""
	}
	return "signal " + name[strings.LastIndexByte(name, '.')+1:]
}

func receives(c scan.Call, signal scan.Node, receiver facts.Symbol, sender scan.Node) {
	key := signalKey(signal)
	if key == "" {
		return
	}
	if class, ok := sender.Class(); ok {
		c.Handles(receiver, key+" from "+scan.Key(class), signalVia)
		c.Handles(receiver, key+" from any", signalVia)
	} else if !sender.Present() {
		c.Handles(receiver, key, signalVia)
	} else {
		c.Handles(receiver, key+" from "+sender.ExternalName(), signalVia)
		c.Handles(receiver, key+" from any", signalVia)
	}
}

// sendsSignal reaches the receivers that ask for this sender, and all of them where the sender is not known.
func sendsSignal(c scan.Call, key string, sender scan.Node) {
	c.Dispatches(key)
	if class, ok := sender.Class(); ok {
		c.Dispatches(key + " from " + scan.Key(class))
	} else {
		c.Dispatches(key + " from any")
	}
}

// sendsModelSignals tells those that Django sends as it saves or deletes a row. Updates in bulk send none.
func sendsModelSignals(c scan.Call, rows signals.Rows) {
	action := "save"
	if strings.HasSuffix(c.Name, "delete") {
		action = "delete"
	}
	if rows.Path != nil || strings.Contains(c.Name, "bulk") || strings.HasSuffix(c.Name, "update") {
		return
	}
	for _, key := range []string{"signal pre_" + action, "signal post_" + action} {
		c.Dispatches(key)
		for name, table := range djangoTables {
			if table == rows.Table {
				c.Dispatches(key + " from " + name)
			}
		}
		c.Dispatches(key + " from " + cmp.Or(rows.Model, "outside"))
	}
}
