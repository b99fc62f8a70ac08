package frameworks

import (
	"cmp"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const rabbit = graph.AMQPTransport

func init() {
	registerBroker("RabbitMQ", func() []library {
		const channels = "channel ch chan"
		return []library{
			{family: python, packages: "pika", unmistakable: "basic_publish basic_consume queue_bind", calls: rules{
				"basic_publish": publishes(at(0, "exchange"), at(1, "routing_key")),
				"basic_consume": consumes(at(0, "queue")),
				"queue_bind":    binds(at(0, "queue"), at(1, "exchange"), at(2, "routing_key")),
			}},
			{family: python, packages: "aio_pika", receivers: "exchange queue", calls: rules{
				"publish":          publishes(declaredName, at(1, "routing_key")),
				"consume iterator": listens(rabbit, declaredName),
				"bind":             binds(declaredName, func(c call) node { return c.arg(0).origin().arg(0).or(c.arg(0)) }, at(1, "routing_key")),
			}},
			{family: script, packages: "amqplib amqp-connection-manager", receivers: channels, unmistakable: "sendToQueue bindQueue", calls: rules{
				"sendToQueue": publishes(noExchange, at(0)),
				"publish":     publishes(at(0), at(1)),
				"consume":     consumes(at(0)),
				"bindQueue":   binds(at(0), at(1), at(2)),
			}},
			{family: goFamily, packages: "github.com/rabbitmq/amqp091-go github.com/streadway/amqp", calls: rules{
				"Publish PublishWithContext": publishes(at(-5), at(-4)),
				"Consume ConsumeWithContext": consumes(at(-7)),
				"QueueBind":                  binds(at(0), at(2), at(1)),
			}},
			{family: jvm, packages: "org.springframework.amqp com.rabbitmq.client", calls: rules{
				"basicPublish":                         publishes(at(0), at(1)),
				"basicConsume":                         consumes(at(0)),
				"queueBind":                            binds(at(0), at(1), at(2)),
				"convertAndSend convertSendAndReceive": springSends,
				"bind":                                 springBinds,
			}, decorators: rules{"RabbitListener": springListens}},
			{family: dotnet, packages: "RabbitMQ.Client", unmistakable: "BasicPublish BasicPublishAsync BasicConsume BasicConsumeAsync QueueBind QueueBindAsync", calls: rules{
				"BasicPublish BasicPublishAsync": publishes(at(0, "exchange"), at(1, "routingKey")),
				"BasicConsume BasicConsumeAsync": consumes(at(0, "queue")),
				"QueueBind QueueBindAsync":       binds(at(0, "queue"), at(1, "exchange"), at(2, "routingKey")),
			}},
			{family: php, packages: "PhpAmqpLib", unmistakable: "basic_publish basic_consume queue_bind", calls: rules{
				"basic_publish": publishes(at(1), at(2)),
				"basic_consume": consumes(at(0)),
				"queue_bind":    binds(at(0), at(1), at(2)),
			}},
		}
	})
}

// amqpDestination is an exchange and a key. On the default exchange, which has no name, the key is a queue's.
func amqpDestination(exchange, key node) string {
	return exchange.amqpName() + graph.KeySeparator + key.amqpName()
}

// amqpName is the template of a name, or of the one that a queue or an exchange was declared with.
func (n node) amqpName() string {
	declared := n.origin()
	if name := declared.holderName(); endsInAny(name, "Name name queue") && declared.receiver().exists() {
		declared = declared.receiver().origin()
	}
	if made := declared.bean().or(declared.madeBy()); made.declaresName() {
		return cmp.Or(made.option("queue", "value", "name").or(made.arg(0)).template(), graph.Hole)
	}
	if n.holderName() == "Empty" {
		return ""
	}
	return n.template()
}

func (n node) declaresName() bool {
	return endsInAny(n.lastName(), "Queue Exchange QueueDeclare queue_declare durable") && len(n.Named(n.callee().site)) == 0
}

// bean is the declaration in the method of this file that a call, or a parameter of its name or type, stands for in Spring.
func (n node) bean() (declaration node) {
	declaration = n.to(0)
	if n.file.Family != jvm || n.site.File != n.file {
		return declaration
	}
	for _, ref := range n.file.Refs {
		if made := n.to(ref.Expr); ref.Kind == facts.CallRef && made.declaresName() {
			if method := n.file.Defs[ref.From]; method.Name == n.holderName() {
				return made
			} else if n.is(facts.Parameter) && n.external() == n.to(method.Type).external() {
				declaration = made
			}
		}
	}
	return declaration
}

// madeBy is the first call with arguments in the chain that gave a value, or one of its results.
func (n node) madeBy() node {
	for range maxSteps {
		switch {
		case n.isCall() && len(n.items()) > 0:
			return n
		case n.isCall():
			n = n.receiver().origin()
		case n.expr().X != 0:
			n = n.to(n.expr().X).origin()
		default:
			return n.to(0)
		}
	}
	return n.to(0)
}

// declaredName is the name that a call's receiver was declared with.
func declaredName(c call) node {
	return c.receiver().origin().option("name").or(c.receiver().origin().arg(0))
}

func publishes(exchange, key topicIn) func(call) {
	return func(c call) {
		c.message(rabbit, graph.Uses, amqpDestination(exchange(c), key(c)), c.from, graph.NewProps())
	}
}

func noExchange(c call) node { return c.to(0) }

func consumes(queue topicIn) func(call) {
	return func(c call) { c.message(rabbit, graph.Serves, queue(c).amqpName(), c.listener(), graph.NewProps()) }
}

func binds(queue, exchange, key topicIn) func(call) {
	return func(c call) {
		keys := key(c).topics()
		if keys == nil {
			keys = []node{c.to(0)}
		}
		for _, key := range keys {
			bound := graph.NewProps().Text("queue", withProperties(cmp.Or(queue(c).amqpName(), graph.Hole)))
			c.message(rabbit, graph.Serves, amqpDestination(exchange(c), key), c.from, bound)
		}
	}
}

// springSends tells the overloads apart by their number of arguments.
func springSends(c call) {
	count := len(c.positional())
	if _, hasProcessor := c.arg(-1).function(); hasProcessor {
		count--
	}
	if count > 2 {
		publishes(at(0), at(1))(c)
	} else if count == 2 {
		publishes(noExchange, at(0))(c)
	}
}

// springBinds reads BindingBuilder.bind(queue).to(exchange).with(key).
func springBinds(c call) {
	step := func(name string) topicIn {
		return func(c call) node { return c.link(c.following(), name).arg(0) }
	}
	binds(at(0), step("to"), step("with"))(c)
}

func springListens(c call) {
	listens(rabbit, under("queues"))(c)
	for _, queue := range c.named("queuesToDeclare").each() {
		c.message(rabbit, graph.Serves, queue.amqpName(), c.from, graph.NewProps())
	}
	for _, binding := range c.named("bindings").each() {
		c.message(rabbit, graph.Serves, binding.named("value").amqpName(), c.from, graph.NewProps())
		part := func(name string) topicIn { return func(call) node { return binding.named(name) } }
		binds(part("value"), part("exchange"), part("key"))(c)
	}
}
