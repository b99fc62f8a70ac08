package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() {
	registerBroker("Socket.IO", func() []library {
		emit, on := sends(graph.SocketTransport, at(0, "event")), listens(graph.SocketTransport, at(0, "event"))
		return []library{
			{family: python, packages: "socketio flask_socketio", receivers: "sio socketio", calls: rules{"emit": emit, "on on_event": on}, decorators: rules{
				"on": on,
				"event": func(c call) {
					c.message(graph.SocketTransport, graph.Serves, c.from.Get().Name, c.from, graph.NewProps())
				},
			}},
			{
				family: script, packages: "socket.io socket.io-client ngx-socket-io @nestjs/websockets", receivers: "socket socketref io",
				calls: rules{"emit emitWithAck": emit, "on once fromEvent": on}, decorators: rules{"SubscribeMessage": on},
			},
		}
	})
	register(connectedSockets)
}

// connectedSockets is for the socket that a server hands to its "connection" listener, which has no declared type.
func connectedSockets() Framework {
	onSocket := func(apply func(call)) func(call) {
		return func(c call) {
			for _, outer := range c.enclosing() {
				if c.tentative && outer.name == "on" && startsWith(outer.callee().external(), c.framework.Packages) {
					c.tentative = false
					apply(c)
				}
			}
		}
	}
	return Framework{Name: "Socket.IO", Kind: Messages, Family: script, Packages: []string{"socket.io"}, Untyped: true, Calls: rules{
		"emit": onSocket(sends(graph.SocketTransport, at(0))), "on once": onSocket(listens(graph.SocketTransport, at(0))),
	}}
}
