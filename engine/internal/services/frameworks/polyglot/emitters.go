package polyglot

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	scan.RegisterBroker("Event emitters", func() []scan.Library {
		emit, on := scan.Sends(graph.EventTransport, scan.At(0)), scan.Listens(graph.EventTransport, scan.At(0))
		emitHere := func(c scan.Call) {
			emit(c)
			if key := eventOfEmitter(c); key != "" {
				c.Dispatches(key)
			}
		}
		onHere := func(c scan.Call) {
			on(c)
			if key := eventOfEmitter(c); key != "" {
				c.Handles(c.Listener(), key, "event")
			}
		}
		return []scan.Library{
			{
				Family: scan.JavaScript, Packages: "events node:events eventemitter3 eventemitter2 mitt emittery @nestjs/event-emitter", Receivers: "emitter bus",
				Calls: scan.Rules{"emit emitAsync": emitHere, "on once addListener prependListener": onHere}, Decorators: scan.Rules{"OnEvent": onHere},
			},
			{Family: scan.JavaScript, Packages: "graphql-subscriptions apollo-server graphql-yoga", Receivers: "pubsub", Unmistakable: "asyncIterator asyncIterableIterator", Calls: scan.Rules{
				"publish": emit, "asyncIterator asyncIterableIterator subscribe": on,
			}},
			{Family: scan.Python, Packages: "pyee", Calls: scan.Rules{"emit": emitHere, "on once add_listener": onHere}, Decorators: scan.Rules{"on once": onHere}},
		}
	})
}

// eventOfEmitter names an event together with its emitter, as many emitters have an "error" or a "close".
// An emitter goes by its class, if that is the repository's, and else by its variable. NestJS has one for the whole application.
func eventOfEmitter(c scan.Call) string {
	event, emitter := c.Arg(0).Literal(), c.Receiver()
	if event == "" {
		return ""
	}
	if c.Name == "OnEvent" || strings.Contains(emitter.ExternalName(), "EventEmitter2") {
		return "event " + event
	}
	if class, ok := emitter.Class(); ok {
		ancestors, _ := c.Ancestors(class)
		return scan.TypeKey("event "+event, ancestors[len(ancestors)-1])
	}
	for _, variable := range c.Named(emitter.Site) {
		return scan.TypeKey("event "+event, variable)
	}
	return ""
}
