package frameworks

func init() {
	registerBroker("NATS", func() []library {
		const nats, clients = "nats", "nc js nats jetstream stan"
		lowerCase := rules{
			"publish request":          sends(nats, at(0, "subject")),
			"subscribe pull_subscribe": listens(nats, at(0, "subject")),
		}
		return []library{
			{family: python, packages: "nats", receivers: clients, calls: lowerCase},
			{family: script, packages: "nats nats.ws @nats-io/transport-node @nats-io/jetstream node-nats-streaming", receivers: clients, calls: lowerCase},
			{family: jvm, packages: "io.nats.client", calls: lowerCase},
			{family: rust, packages: "async_nats nats", calls: lowerCase},
			{family: dotnet, packages: "NATS", calls: rules{
				"Publish PublishAsync RequestAsync": sends(nats, at(0, "subject")),
				"SubscribeAsync SubscribeSync":      listens(nats, at(0, "subject")),
			}},
			{family: goFamily, packages: "github.com/nats-io/nats.go github.com/nats-io/stan.go", calls: rules{
				"Publish PublishAsync Request RequestWithContext": sends(nats, afterContext),
				"PublishMsg RequestMsg":                           sends(nats, under("Subject")),
				"Subscribe SubscribeSync QueueSubscribe QueueSubscribeSync ChanSubscribe PullSubscribe": listens(nats, at(0)),
				"CreateConsumer CreateOrUpdateConsumer":                                                 listens(nats, under("FilterSubject", "FilterSubjects")),
			}},
		}
	})
}

// afterContext takes the first argument of a Go call, which in newer interfaces follows a context.
func afterContext(c call) node {
	if startsWith(c.arg(0).external(), []string{"context"}) || c.arg(0).holderName() == "ctx" {
		return c.arg(1)
	}
	return c.arg(0)
}
