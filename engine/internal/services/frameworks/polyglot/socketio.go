package polyglot

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	scan.RegisterBroker("Socket.IO", func() []scan.Library {
		emit, on := scan.Sends(graph.SocketTransport, scan.At(0, "event")), scan.Listens(graph.SocketTransport, scan.At(0, "event"))
		return []scan.Library{
			{Family: scan.Python, Packages: "socketio flask_socketio", Receivers: "sio socketio", Calls: scan.Rules{"emit": emit, "on on_event": on}, Decorators: scan.Rules{
				"on": on,
				"event": func(c scan.Call) {
					c.Message(graph.SocketTransport, signals.Serves, c.From.Get().Name, c.From)
				},
			}},
			{
				Family: scan.JavaScript, Packages: "socket.io socket.io-client ngx-socket-io @nestjs/websockets", Receivers: "socket socketref io",
				Calls: scan.Rules{"emit emitWithAck": emit, "on once fromEvent": on}, Decorators: scan.Rules{"SubscribeMessage": on},
			},
		}
	})
	scan.Register(connectedSockets)
}

// connectedSockets is for the socket that a server hands to its "connection" listener, which has no declared type.
func connectedSockets() scan.Framework {
	onSocket := func(apply func(scan.Call)) func(scan.Call) {
		return func(c scan.Call) {
			for _, outer := range c.Enclosing() {
				if c.Tentative && outer.Name == "on" && scan.StartsWith(outer.Callee().ExternalName(), c.Framework.Packages) {
					c.Tentative = false
					apply(c)
				}
			}
		}
	}
	return scan.Framework{Name: "Socket.IO", Kind: scan.Messages, Family: scan.JavaScript, Packages: []string{"socket.io"}, Untyped: true, Calls: scan.Rules{
		"emit": onSocket(scan.Sends(graph.SocketTransport, scan.At(0))), "on once": onSocket(scan.Listens(graph.SocketTransport, scan.At(0))),
	}}
}
