package polyglot

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

func init() {
	scan.RegisterBroker("NATS", func() []scan.Library {
		const nats, clients = "nats", "nc js nats jetstream stan"
		lowerCase := scan.Rules{
			"publish request":          scan.Sends(nats, scan.At(0, "subject")),
			"subscribe pull_subscribe": scan.Listens(nats, scan.At(0, "subject")),
		}
		return []scan.Library{
			{Family: scan.Python, Packages: "nats", Receivers: clients, Calls: lowerCase},
			{Family: scan.JavaScript, Packages: "nats nats.ws @nats-io/transport-node @nats-io/jetstream node-nats-streaming", Receivers: clients, Calls: lowerCase},
			{Family: scan.JVM, Packages: "io.nats.client", Calls: lowerCase},
			{Family: scan.Rust, Packages: "async_nats nats", Calls: lowerCase},
			{Family: scan.DotNet, Packages: "NATS", Calls: scan.Rules{
				"Publish PublishAsync RequestAsync": scan.Sends(nats, scan.At(0, "subject")),
				"SubscribeAsync SubscribeSync":      scan.Listens(nats, scan.At(0, "subject")),
			}},
			{Family: scan.Go, Packages: "github.com/nats-io/nats.go github.com/nats-io/stan.go", Calls: scan.Rules{
				"Publish PublishAsync Request RequestWithContext": scan.Sends(nats, afterContext),
				"PublishMsg RequestMsg":                           scan.Sends(nats, scan.Under("Subject")),
				"Subscribe SubscribeSync QueueSubscribe QueueSubscribeSync ChanSubscribe PullSubscribe": scan.Listens(nats, scan.At(0)),
				"CreateConsumer CreateOrUpdateConsumer":                                                 scan.Listens(nats, scan.Under("FilterSubject", "FilterSubjects")),
			}},
		}
	})
}

// afterContext takes the first argument of a Go call, which in newer interfaces follows a context.
func afterContext(c scan.Call) scan.Node {
	if scan.StartsWith(c.Arg(0).ExternalName(), []string{"context"}) || c.Arg(0).HolderName() == "ctx" {
		return c.Arg(1)
	}
	return c.Arg(0)
}
