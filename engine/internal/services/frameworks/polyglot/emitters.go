package polyglot

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	scan.RegisterBroker("Event emitters", func() []scan.Library {
		emit, on := scan.Sends(graph.EventTransport, scan.At(0)), scan.Listens(graph.EventTransport, scan.At(0))
		return []scan.Library{
			{
				Family: scan.JavaScript, Packages: "events node:events eventemitter3 eventemitter2 mitt emittery @nestjs/event-emitter", Receivers: "emitter bus",
				Calls: scan.Rules{"emit emitAsync": emit, "on once addListener prependListener": on}, Decorators: scan.Rules{"OnEvent": on},
			},
			{Family: scan.JavaScript, Packages: "graphql-subscriptions apollo-server graphql-yoga", Receivers: "pubsub", Unmistakable: "asyncIterator asyncIterableIterator", Calls: scan.Rules{
				"publish": emit, "asyncIterator asyncIterableIterator subscribe": on,
			}},
			{Family: scan.Python, Packages: "pyee", Calls: scan.Rules{"emit": emit, "on once add_listener": on}, Decorators: scan.Rules{"on once": on}},
		}
	})
}
