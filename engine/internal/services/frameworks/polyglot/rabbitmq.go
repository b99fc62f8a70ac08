package polyglot

import (
	"cmp"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

const rabbit = graph.AMQPTransport

func init() {
	scan.RegisterBroker("RabbitMQ", func() []scan.Library {
		const channels = "channel ch chan"
		return []scan.Library{
			{Family: scan.Python, Packages: "pika", Unmistakable: "basic_publish basic_consume queue_bind", Calls: scan.Rules{
				"basic_publish": publishes(scan.At(0, "exchange"), scan.At(1, "routing_key")),
				"basic_consume": consumes(scan.At(0, "queue")),
				"queue_bind":    binds(scan.At(0, "queue"), scan.At(1, "exchange"), scan.At(2, "routing_key")),
			}},
			{Family: scan.Python, Packages: "aio_pika", Receivers: "exchange queue", Calls: scan.Rules{
				"publish":          publishes(declaredName, scan.At(1, "routing_key")),
				"consume iterator": scan.Listens(rabbit, declaredName),
				"bind":             binds(declaredName, func(c scan.Call) scan.Node { return c.Arg(0).Origin().Arg(0).Or(c.Arg(0)) }, scan.At(1, "routing_key")),
			}},
			{Family: scan.JavaScript, Packages: "amqplib amqp-connection-manager", Receivers: channels, Unmistakable: "sendToQueue bindQueue", Calls: scan.Rules{
				"sendToQueue": publishes(noExchange, scan.At(0)),
				"publish":     publishes(scan.At(0), scan.At(1)),
				"consume":     consumes(scan.At(0)),
				"bindQueue":   binds(scan.At(0), scan.At(1), scan.At(2)),
			}},
			{Family: scan.Go, Packages: "github.com/rabbitmq/amqp091-go github.com/streadway/amqp", Calls: scan.Rules{
				"Publish PublishWithContext": publishes(scan.At(-5), scan.At(-4)),
				"Consume ConsumeWithContext": consumes(scan.At(-7)),
				"QueueBind":                  binds(scan.At(0), scan.At(2), scan.At(1)),
			}},
			{Family: scan.JVM, Packages: "org.springframework.amqp com.rabbitmq.client", Calls: scan.Rules{
				"basicPublish":                         publishes(scan.At(0), scan.At(1)),
				"basicConsume":                         consumes(scan.At(0)),
				"queueBind":                            binds(scan.At(0), scan.At(1), scan.At(2)),
				"convertAndSend convertSendAndReceive": springSends,
				"bind":                                 springBinds,
			}, Decorators: scan.Rules{"RabbitListener": springListens}},
			{Family: scan.DotNet, Packages: "RabbitMQ.Client", Unmistakable: "BasicPublish BasicPublishAsync BasicConsume BasicConsumeAsync QueueBind QueueBindAsync", Calls: scan.Rules{
				"BasicPublish BasicPublishAsync": publishes(scan.At(0, "exchange"), scan.At(1, "routingKey")),
				"BasicConsume BasicConsumeAsync": consumes(scan.At(0, "queue")),
				"QueueBind QueueBindAsync":       binds(scan.At(0, "queue"), scan.At(1, "exchange"), scan.At(2, "routingKey")),
			}},
			{Family: scan.PHP, Packages: "PhpAmqpLib", Unmistakable: "basic_publish basic_consume queue_bind", Calls: scan.Rules{
				"basic_publish": publishes(scan.At(1), scan.At(2)),
				"basic_consume": consumes(scan.At(0)),
				"queue_bind":    binds(scan.At(0), scan.At(1), scan.At(2)),
			}},
		}
	})
}

// amqpDestination is an exchange and a key. On the default exchange, which has no name, the key is a queue's.
func amqpDestination(exchange, key scan.Node) string {
	return amqpName(exchange) + graph.KeySeparator + amqpName(key)
}

// amqpName is the template of a name, or of the one that a queue or an exchange was declared with.
func amqpName(n scan.Node) string {
	declared := n.Origin()
	if name := declared.HolderName(); scan.EndsInAny(name, "Name name queue") && declared.Receiver().Present() {
		declared = declared.Receiver().Origin()
	}
	if made := bean(declared).Or(madeBy(declared)); declaresName(made) {
		return cmp.Or(made.Option("queue", "value", "name").Or(made.Arg(0)).Template(), graph.Hole)
	}
	if n.HolderName() == "Empty" {
		return ""
	}
	return n.Template()
}

func declaresName(n scan.Node) bool {
	return scan.EndsInAny(n.LastName(), "Queue Exchange QueueDeclare queue_declare durable") && len(n.Named(n.Callee().Site)) == 0
}

// bean is the declaration in the method of this file that a call, or a parameter of its name or type, stands for in Spring.
func bean(n scan.Node) (declaration scan.Node) {
	declaration = n.To(0)
	if n.File.Family != scan.JVM || n.Site.File != n.File {
		return declaration
	}
	for _, ref := range n.File.Refs {
		if made := n.To(ref.Expr); ref.Kind == facts.CallRef && declaresName(made) {
			if method := n.File.Defs[ref.From]; method.Name == n.HolderName() {
				return made
			} else if n.Is(facts.Parameter) && n.ExternalName() == n.To(method.Type).ExternalName() {
				declaration = made
			}
		}
	}
	return declaration
}

// madeBy is the first call with arguments in the chain that gave a value, or one of its results.
func madeBy(n scan.Node) scan.Node {
	for range scan.MaxSteps {
		switch {
		case n.IsCall() && len(n.Items()) > 0:
			return n
		case n.IsCall():
			n = n.Receiver().Origin()
		case n.Expr().X != 0:
			n = n.To(n.Expr().X).Origin()
		default:
			return n.To(0)
		}
	}
	return n.To(0)
}

// declaredName is the name that a call's receiver was declared with.
func declaredName(c scan.Call) scan.Node {
	return c.Receiver().Origin().Option("name").Or(c.Receiver().Origin().Arg(0))
}

func publishes(exchange, key scan.TopicIn) func(scan.Call) {
	return func(c scan.Call) {
		c.Message(rabbit, signals.Uses, amqpDestination(exchange(c), key(c)), c.From)
	}
}

func noExchange(c scan.Call) scan.Node { return c.To(0) }

func consumes(queue scan.TopicIn) func(scan.Call) {
	return func(c scan.Call) { c.Message(rabbit, signals.Serves, amqpName(queue(c)), c.Listener()) }
}

func binds(queue, exchange, key scan.TopicIn) func(scan.Call) {
	return func(c scan.Call) {
		keys := key(c).Topics()
		if keys == nil {
			keys = []scan.Node{c.To(0)}
		}
		for _, key := range keys {
			c.SendMessage(c.From, signals.Message{
				Transport: rabbit, Role: signals.Serves, Topic: amqpDestination(exchange(c), key),
				BoundQueue: scan.WithProperties(cmp.Or(amqpName(queue(c)), graph.Hole)),
			})
		}
	}
}

// springSends tells the overloads apart by their number of arguments.
func springSends(c scan.Call) {
	count := len(c.Positional())
	if _, hasProcessor := c.Arg(-1).Function(); hasProcessor {
		count--
	}
	if count > 2 {
		publishes(scan.At(0), scan.At(1))(c)
	} else if count == 2 {
		publishes(noExchange, scan.At(0))(c)
	}
}

// springBinds reads BindingBuilder.bind(queue).to(exchange).with(key).
func springBinds(c scan.Call) {
	step := func(name string) scan.TopicIn {
		return func(c scan.Call) scan.Node { return c.Link(c.Following(), name).Arg(0) }
	}
	binds(scan.At(0), step("to"), step("with"))(c)
}

func springListens(c scan.Call) {
	scan.Listens(rabbit, scan.Under("queues"))(c)
	for _, queue := range c.Keyword("queuesToDeclare").Each() {
		c.Message(rabbit, signals.Serves, amqpName(queue), c.From)
	}
	for _, binding := range c.Keyword("bindings").Each() {
		c.Message(rabbit, signals.Serves, amqpName(binding.Keyword("value")), c.From)
		part := func(name string) scan.TopicIn { return func(scan.Call) scan.Node { return binding.Keyword(name) } }
		binds(part("value"), part("exchange"), part("key"))(c)
	}
}
