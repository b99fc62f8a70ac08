package polyglot

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

// These buses have no topics: a message goes to those who take its type.
func init() { scan.Register(dotnetBus, springEvents) }

func dotnetBus() scan.Framework {
	const transport = "bus"
	return scan.Framework{Name: "MassTransit, NServiceBus and event buses", Kind: scan.Messages, Family: scan.DotNet, File: func(s *scan.Scan) {
		for class := range s.Defs {
			for _, id := range s.File.List(class.Get().Bases) {
				base := s.At(s.File, id)
				if base.Is(facts.Apply) && scan.EndsInAny(base.HolderName(), "IConsumer IHandleMessages IntegrationEventHandler") {
					handler := firstMethod(s, class, "Consume", "Handle", "HandleAsync")
					scan.Call{Node: base, Line: s.LineOf(handler)}.Message(transport, signals.Serves, base.Arg(0).HolderName(), handler)
				}
			}
		}
		for _, ref := range s.File.Refs {
			if name := s.File.BaseName(ref.Expr); ref.Kind == facts.CallRef && (strings.HasPrefix(name, "Publish") || name == "Send" || strings.HasSuffix(name, "EventAsync")) {
				c := scan.Call{Node: s.At(s.File, ref.Expr), From: s.Own(ref.From), Line: int(ref.Line)}
				s.Tentative = !scan.EndsInAny(c.Receiver().ExternalName(), "IPublishEndpoint IBus IMessageSession")
				sendsType(c, transport)
			}
		}
		s.Tentative = false
	}}
}

func springEvents() scan.Framework {
	listen := func(c scan.Call) {
		if params := c.From.File.ParamsOf(c.From.Get()); len(params) > 0 {
			c.Message(graph.EventTransport, signals.Serves, c.File.BaseName(params[0].Type), c.From)
		}
	}
	return scan.Framework{
		Name: "Event emitters", Kind: scan.Messages, Family: scan.JVM, Packages: []string{"org.springframework.context", "org.springframework.transaction.event"},
		Calls:      scan.Rules{"publishEvent": func(c scan.Call) { sendsType(c, graph.EventTransport) }},
		Decorators: scan.Rules{"EventListener TransactionalEventListener": listen},
	}
}

// sendsType names a message by the call's type argument, or else by the type of what it is given.
func sendsType(c scan.Call, transport string) {
	name := typeArgument(c.Node)
	if t, ok := c.Type(c.Arg(0).Site); ok && name == "" {
		name = t.Get().Name
	} else if made := c.Arg(0).Plain(); made.Is(facts.New) && name == "" {
		name = made.LastName()
	} else if name == "" && made.IsCall() {
		name = typeArgument(made) // a mapper's, as in order.Adapt<Placed>()
	}
	c.Message(transport, signals.Uses, name, c.From)
}

// typeArgument is the name of a call's first.
func typeArgument(n scan.Node) string {
	if callee := n.To(n.Expr().X); callee.Is(facts.Apply) {
		return callee.Arg(0).HolderName()
	}
	return ""
}

// firstMethod gives the class itself if it has none of the names.
func firstMethod(s *scan.Scan, class facts.Symbol, names ...string) facts.Symbol {
	for _, name := range names {
		if method, ok := s.Method(class, name); ok && method.File == s.File {
			return method
		}
	}
	return class
}
