package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() {
	registerBroker("Event emitters", func() []library {
		emit, on := sends(graph.EventTransport, at(0)), listens(graph.EventTransport, at(0))
		return []library{
			{
				family: script, packages: "events node:events eventemitter3 eventemitter2 mitt emittery @nestjs/event-emitter", receivers: "emitter bus",
				calls: rules{"emit emitAsync": emit, "on once addListener prependListener": on}, decorators: rules{"OnEvent": on},
			},
			{family: script, packages: "graphql-subscriptions apollo-server graphql-yoga", receivers: "pubsub", unmistakable: "asyncIterator asyncIterableIterator", calls: rules{
				"publish": emit, "asyncIterator asyncIterableIterator subscribe": on,
			}},
			{family: python, packages: "pyee", calls: rules{"emit": emit, "on once add_listener": on}, decorators: rules{"on once": on}},
		}
	})
}
