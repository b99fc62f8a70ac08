package joins

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// channels joins those who send on a topic, queue or event to those who listen on it.
var channels = Pass{Name: "channels", NeedsSignal: needs(graph.MessageSignal, graph.ArgumentsSignal, graph.SettingSignal), Run: func(in Input, unit *graph.Unit) {
	messages := withBindings(messagesOf(in))
	sentOn, shared := topicsSentOn(messages), newSharedNodes(unit)
	join := func(m message, topic Topic, kind graph.EdgeType) {
		props := graph.NewProps().Text("transport", topic.Transport).Done()
		shared.link(m.sent, shared.node(graph.Channel, topic.Name, "__channel__"+topic.Transport+"__"+topic.Name, m.sent, props), kind, props)
	}
	isProven, heard := provenTransports(messages), map[Topic]bool{}
	for _, m := range messages {
		topics := sentOn.heardBy(m.Topic)
		if !m.listens() || m.isLifecycle() || m.has("tentative") && (topics == nil || !isProven[m.Transport]) {
			continue
		}
		join(m, m.Topic, graph.ListensOn)
		for _, topic := range topics {
			heard[topic] = true
			join(m, topic, graph.ListensOn)
		}
	}
	for _, m := range messages {
		if !m.listens() && (!m.has("tentative") || heard[m.Topic] && isProven[m.Transport]) {
			join(m, m.Topic, graph.Emits)
		}
	}
}}

// message is a signal for one topic.
type message struct {
	sent
	Topic
}

func (m message) listens() bool { return m.Props.Text("role") == graph.Serves }

// isLifecycle tells the events that Socket.IO sends itself.
func (m message) isLifecycle() bool {
	return m.Transport == graph.SocketTransport &&
		slices.Contains([]string{"connect", "connection", "disconnect", "disconnecting", "connect_error", "reconnect", "error"}, m.Name)
}

func messagesOf(in Input) (messages []message) {
	for _, s := range filledSignals(in, graph.MessageSignal) {
		for _, topic := range topicsOf(s.Props.Text("transport"), s.Name) {
			messages = append(messages, message{s.sent, topic})
		}
	}
	return messages
}

// withBindings hands what a queue is bound to over to the queue's listeners. Where none is known, the code that binds listens.
func withBindings(messages []message) (all []message) {
	listeners := map[Topic][]message{}
	for _, m := range messages {
		if m.listens() && !m.has("queue") {
			listeners[m.Topic] = append(listeners[m.Topic], m)
		}
	}
	for _, m := range messages {
		count := len(all)
		for _, queue := range topicsOf(m.Transport, m.Props.Text("queue")) {
			for _, listener := range listeners[queue] {
				all = append(all, message{listener.sent, m.Topic})
			}
		}
		if len(all) == count {
			all = append(all, m)
		}
	}
	return all
}

// provenTransports are those that some call is known to use.
func provenTransports(messages []message) map[string]bool {
	proven := map[string]bool{}
	for _, m := range messages {
		proven[m.Transport] = proven[m.Transport] || !m.has("tentative")
	}
	return proven
}

func topicsSentOn(messages []message) topicIndex {
	topics := topicIndex{}
	for _, m := range messages {
		if !m.listens() {
			topics.add(m.Topic)
		}
	}
	return topics
}
