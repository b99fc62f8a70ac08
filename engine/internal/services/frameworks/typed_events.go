package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// These buses have no topics: a message goes to those who take its type.
func init() { register(dotnetBus, springEvents) }

func dotnetBus() Framework {
	const transport = "bus"
	return Framework{Name: "MassTransit, NServiceBus and event buses", Kind: Messages, Family: dotnet, File: func(s *scan) {
		for class := range s.defs {
			for _, id := range s.file.List(class.Get().Bases) {
				base := s.at(s.file, id)
				if base.is(facts.Apply) && endsInAny(base.holderName(), "IConsumer IHandleMessages IntegrationEventHandler") {
					handler := firstMethod(s, class, "Consume", "Handle", "HandleAsync")
					call{node: base, line: s.lineOf(handler)}.message(transport, graph.Serves, base.arg(0).holderName(), handler, graph.NewProps())
				}
			}
		}
		for _, ref := range s.file.Refs {
			if name := s.file.BaseName(ref.Expr); ref.Kind == facts.CallRef && (strings.HasPrefix(name, "Publish") || name == "Send" || strings.HasSuffix(name, "EventAsync")) {
				c := call{node: s.at(s.file, ref.Expr), from: s.own(ref.From), line: int(ref.Line)}
				s.tentative = !endsInAny(c.receiver().external(), "IPublishEndpoint IBus IMessageSession")
				c.sendsType(transport)
			}
		}
		s.tentative = false
	}}
}

func springEvents() Framework {
	listen := func(c call) {
		if params := c.from.File.ParamsOf(c.from.Get()); len(params) > 0 {
			c.message(graph.EventTransport, graph.Serves, c.file.BaseName(params[0].Type), c.from, graph.NewProps())
		}
	}
	return Framework{
		Name: "Event emitters", Kind: Messages, Family: jvm, Packages: []string{"org.springframework.context", "org.springframework.transaction.event"},
		Calls:      rules{"publishEvent": func(c call) { c.sendsType(graph.EventTransport) }},
		Decorators: rules{"EventListener TransactionalEventListener": listen},
	}
}

// sendsType names a message by the call's type argument, or else by the type of what it is given.
func (c call) sendsType(transport string) {
	name := c.typeArgument()
	if t, ok := c.Type(c.arg(0).site); ok && name == "" {
		name = t.Get().Name
	} else if made := c.arg(0).plain(); made.is(facts.New) && name == "" {
		name = made.lastName()
	} else if name == "" && made.isCall() {
		name = made.typeArgument() // a mapper's, as in order.Adapt<Placed>()
	}
	c.message(transport, graph.Uses, name, c.from, graph.NewProps())
}

// typeArgument is the name of a call's first.
func (n node) typeArgument() string {
	if callee := n.to(n.expr().X); callee.is(facts.Apply) {
		return callee.arg(0).holderName()
	}
	return ""
}

// firstMethod gives the class itself if it has none of the names.
func firstMethod(s *scan, class facts.Symbol, names ...string) facts.Symbol {
	for _, name := range names {
		if method, ok := s.Method(class, name); ok && method.File == s.file {
			return method
		}
	}
	return class
}
