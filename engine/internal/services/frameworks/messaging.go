package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// topicIn finds the names of a call's topics.
type topicIn func(call) node

// at takes a positional argument, or else an option of one of the names.
func at(position int, names ...string) topicIn {
	return func(c call) node { return c.option(names...).or(c.arg(position)) }
}

// under takes only an option, also one of a record inside another, or of a message that is built in place.
func under(names ...string) topicIn {
	return func(c call) node {
		found := c.option(names...)
		for _, arg := range c.positional() {
			found = found.or(arg.origin().option(names...))
		}
		return found
	}
}

// topics lists the items of a list, also of one that a library's function makes, and anything else as its only item.
func (n node) topics() []node {
	if made := n.origin(); made.isCall() && slices.Contains(listMakers, made.lastName()) {
		return made.positional()
	}
	return n.each()
}

var listMakers = []string{"of", "asList", "listOf", "setOf", "arrayOf", "singleton", "singletonList"}

// sends is the rule for a call that sends on a transport.
func sends(transport string, topics topicIn) func(call) {
	return func(c call) {
		for _, topic := range topics(c).topics() {
			c.message(transport, graph.Uses, topic.template(), c.from, graph.NewProps())
		}
	}
}

// listens is the rule for a call or decorator that subscribes.
func listens(transport string, topics topicIn) func(call) {
	return func(c call) {
		for _, topic := range topics(c).topics() {
			c.message(transport, graph.Serves, topic.template(), c.listener(), graph.NewProps())
		}
	}
}

// listensToEach is the rule for a call whose arguments, from a position on, are all topics.
func listensToEach(transport string, first int) func(call) {
	return func(c call) {
		for position := first; position < len(c.positional()); position++ {
			listens(transport, at(position))(c)
		}
	}
}

// listener is a function that a subscription is given, or else the one that subscribes.
func (c call) listener() facts.Symbol {
	for _, arg := range slices.Backward(append(c.items(), c.option("handleMessage", "callback"))) {
		if _, isFunction := arg.function(); isFunction || arg.plain().lastName() == "bind" {
			return c.handler(arg)
		}
	}
	return c.from
}

func (c call) message(transport, role, topic string, from facts.Symbol, props *graph.PropsWriter) {
	if c.file.Family == jvm {
		topic = withProperties(topic)
	}
	if strings.Trim(topic, graph.Hole+".:/-_") != "" {
		c.signal(graph.MessageSignal, topic, from, c.line, props.Text("transport", transport).Text("role", role))
	}
}

// library is one language's client for a broker.
type library struct {
	family, packages  string
	calls, decorators rules
	// receivers and unmistakable are as in Framework.
	receivers, unmistakable string
}

// registerBroker takes a function, as register does.
func registerBroker(name string, libraries func() []library) {
	registered = append(registered, func() (all []Framework) {
		for _, l := range libraries() {
			all = append(all, Framework{
				Name: name, Kind: Messages, Family: l.family, Packages: strings.Fields(l.packages), Calls: l.calls, Decorators: l.decorators,
				Receivers: l.receivers, Unmistakable: l.unmistakable,
			})
		}
		return all
	})
}
