package scan

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
)

// TopicIn finds the names of a call's topics.
type TopicIn func(Call) Node

// At takes a positional argument, or else an option of one of the names.
func At(position int, names ...string) TopicIn {
	return func(c Call) Node { return c.Option(names...).Or(c.Arg(position)) }
}

// Under takes only an option, also one of a record inside another, or of a message that is built in place.
func Under(names ...string) TopicIn {
	return func(c Call) Node {
		found := c.Option(names...)
		for _, arg := range c.Positional() {
			found = found.Or(arg.Origin().Option(names...))
		}
		return found
	}
}

// Topics lists the items of a list, also of one that a library's function makes, and anything else as its only item.
func (n Node) Topics() []Node {
	if made := n.Origin(); made.IsCall() && slices.Contains(listMakers, made.LastName()) {
		return made.Positional()
	}
	return n.Each()
}

var listMakers = []string{"of", "asList", "listOf", "setOf", "arrayOf", "singleton", "singletonList"}

// Sends is the rule for a call that sends on a transport.
func Sends(transport string, topics TopicIn) func(Call) {
	return func(c Call) {
		for _, topic := range topics(c).Topics() {
			c.Message(transport, signals.Uses, topic.Template(), c.From)
		}
	}
}

// Listens is the rule for a call or decorator that subscribes.
func Listens(transport string, topics TopicIn) func(Call) {
	return func(c Call) {
		for _, topic := range topics(c).Topics() {
			c.Message(transport, signals.Serves, topic.Template(), c.Listener())
		}
	}
}

// ListensToEach is the rule for a call whose arguments, from a position on, are all topics.
func ListensToEach(transport string, first int) func(Call) {
	return func(c Call) {
		for position := first; position < len(c.Positional()); position++ {
			Listens(transport, At(position))(c)
		}
	}
}

// Listener is a function that a subscription is given, or else the one that subscribes.
func (c Call) Listener() facts.Symbol {
	for _, arg := range slices.Backward(append(c.Items(), c.Option("handleMessage", "callback"))) {
		if _, isFunction := arg.Function(); isFunction || arg.Plain().LastName() == "bind" {
			return c.Handler(arg)
		}
	}
	return c.From
}

// Message says that a definition sends or listens on a topic, which is a template.
func (c Call) Message(transport string, role signals.Role, topic string, from facts.Symbol) {
	c.SendMessage(from, signals.Message{Transport: transport, Role: role, Topic: topic})
}

// SendMessage leaves out a message of whose topic nothing is known.
func (c Call) SendMessage(from facts.Symbol, m signals.Message) {
	if c.File.Family == JVM {
		m.Topic = WithProperties(m.Topic)
	}
	if strings.Trim(m.Topic, graph.Hole+".:/-_") != "" {
		c.Send(from, c.Line, &m)
	}
}

// Library is one language's client for a broker.
type Library struct {
	Family, Packages  string
	Calls, Decorators Rules
	// Receivers and unmistakable are as in Framework.
	Receivers, Unmistakable string
}

// RegisterBroker takes a function, as register does.
func RegisterBroker(name string, libraries func() []Library) {
	registered = append(registered, func() (all []Framework) {
		for _, l := range libraries() {
			all = append(all, Framework{
				Name: name, Kind: Messages, Family: l.Family, Packages: strings.Fields(l.Packages), Calls: l.Calls, Decorators: l.Decorators,
				Receivers: l.Receivers, Unmistakable: l.Unmistakable,
			})
		}
		return all
	})
}
