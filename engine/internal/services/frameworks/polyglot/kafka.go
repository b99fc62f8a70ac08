package polyglot

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

const (
	kafka   = "kafka"
	goKafka = "github.com/segmentio/kafka-go github.com/IBM/sarama github.com/Shopify/sarama github.com/confluentinc/confluent-kafka-go github.com/twmb/franz-go"
)

func init() {
	scan.Register(goMessages, kafkaStreams)
	scan.RegisterBroker("Kafka", func() []scan.Library {
		const clients = "producer consumer"
		return []scan.Library{
			{Family: scan.Python, Packages: "kafka confluent_kafka aiokafka faststream.kafka", Receivers: clients, Unmistakable: "send_and_wait", Calls: scan.Rules{
				"send send_and_wait produce":     scan.Sends(kafka, scan.At(0, "topic")),
				"publish":                        scan.Sends(kafka, scan.At(1, "topic")),
				"subscribe":                      scan.Listens(kafka, scan.At(0, "topics")),
				"KafkaConsumer AIOKafkaConsumer": scan.ListensToEach(kafka, 0),
			}, Decorators: scan.Rules{"subscriber": scan.ListensToEach(kafka, 0), "publisher": scan.Sends(kafka, scan.At(0))}},
			{Family: scan.JavaScript, Packages: "kafkajs @confluentinc/kafka-javascript node-rdkafka", Receivers: clients, Calls: scan.Rules{
				"send":      scan.Sends(kafka, scan.Under("topic")),
				"produce":   scan.Sends(kafka, scan.At(0)),
				"subscribe": scan.Listens(kafka, scan.At(0, "topic", "topics")),
			}},
			{Family: scan.Go, Packages: goKafka, Calls: scan.Rules{
				"NewReader": scan.Listens(kafka, scan.Under("Topic", "GroupTopics")),
				"ConsumePartition Subscribe SubscribeTopics": scan.Listens(kafka, scan.At(0)),
				"ConsumeTopics": scan.ListensToEach(kafka, 0),
				"Consume":       scan.Listens(kafka, scan.At(1)),
			}},
			{Family: scan.JVM, Packages: "org.springframework.kafka org.apache.kafka", Calls: scan.Rules{
				"send ProducerRecord": scan.Sends(kafka, scan.At(0)),
				"subscribe":           scan.Listens(kafka, scan.At(0)),
			}, Decorators: scan.Rules{"KafkaListener": scan.Listens(kafka, scan.Under("topics"))}},
			{Family: scan.JVM, Packages: "org.springframework.messaging.support", Calls: scan.Rules{"setHeader": func(c scan.Call) {
				if c.Arg(0).HolderName() == "TOPIC" {
					scan.Sends(kafka, scan.At(1))(c)
				}
			}}},
			{Family: scan.DotNet, Packages: "Confluent.Kafka", Receivers: clients, Calls: scan.Rules{
				"Produce ProduceAsync": scan.Sends(kafka, scan.At(0)),
				"Subscribe":            scan.Listens(kafka, scan.At(0)),
			}},
		}
	})
}

// goMessages goes by where a message or a writer is given its topic, as it may travel far before it is sent.
func goMessages() scan.Framework {
	packages := strings.Fields(goKafka)
	return scan.Framework{Name: "Kafka", Kind: scan.Messages, Family: scan.Go, File: func(s *scan.Scan) {
		if !s.ImportsAny(packages...) {
			return
		}
		for _, ref := range s.File.Refs {
			c := scan.Call{Node: s.At(s.File, ref.Expr), From: s.Own(ref.From), Line: int(ref.Line)}
			if ref.Kind != facts.FlowRef || c.Arg(0).HolderName() != "Topic" {
				continue
			}
			if owner := c.Arg(0).Receiver().ExternalName(); scan.StartsWith(owner, packages) && scan.EndsInAny(owner, "Message Record TopicPartition Writer WriterConfig") {
				scan.Sends(kafka, scan.At(1))(c)
			}
		}
	}}
}

// kafkaStreams goes by the start of a chain, as the steps after it are too many to follow.
func kafkaStreams() scan.Framework {
	return scan.Framework{Name: "Kafka", Kind: scan.Messages, Family: scan.JVM, File: func(s *scan.Scan) {
		if !s.ImportsAny("org.apache.kafka.streams") {
			return
		}
		isSource := func(n scan.Node) bool {
			return scan.EndsInAny(n.Receiver().ExternalName(), "StreamsBuilder StreamsBuilder()")
		}
		isStream := func(n scan.Node) bool { return isSource(n) || strings.Contains(n.Receiver().ExternalName(), "KStream") }
		for c := range s.CallsNamed("stream", "table", "to") {
			if c.Name == "to" && slices.ContainsFunc(c.Chain(), isStream) {
				scan.Sends(kafka, scan.At(0))(c)
			} else if isSource(c.Node) {
				scan.Listens(kafka, scan.At(0))(c)
			}
		}
	}}
}
