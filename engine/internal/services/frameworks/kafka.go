package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

const (
	kafka   = "kafka"
	goKafka = "github.com/segmentio/kafka-go github.com/IBM/sarama github.com/Shopify/sarama github.com/confluentinc/confluent-kafka-go github.com/twmb/franz-go"
)

func init() {
	register(goMessages, kafkaStreams)
	registerBroker("Kafka", func() []library {
		const clients = "producer consumer"
		return []library{
			{family: python, packages: "kafka confluent_kafka aiokafka faststream.kafka", receivers: clients, unmistakable: "send_and_wait", calls: rules{
				"send send_and_wait produce":     sends(kafka, at(0, "topic")),
				"publish":                        sends(kafka, at(1, "topic")),
				"subscribe":                      listens(kafka, at(0, "topics")),
				"KafkaConsumer AIOKafkaConsumer": listensToEach(kafka, 0),
			}, decorators: rules{"subscriber": listensToEach(kafka, 0), "publisher": sends(kafka, at(0))}},
			{family: script, packages: "kafkajs @confluentinc/kafka-javascript node-rdkafka", receivers: clients, calls: rules{
				"send":      sends(kafka, under("topic")),
				"produce":   sends(kafka, at(0)),
				"subscribe": listens(kafka, at(0, "topic", "topics")),
			}},
			{family: goFamily, packages: goKafka, calls: rules{
				"NewReader": listens(kafka, under("Topic", "GroupTopics")),
				"ConsumePartition Subscribe SubscribeTopics": listens(kafka, at(0)),
				"ConsumeTopics": listensToEach(kafka, 0),
				"Consume":       listens(kafka, at(1)),
			}},
			{family: jvm, packages: "org.springframework.kafka org.apache.kafka", calls: rules{
				"send ProducerRecord": sends(kafka, at(0)),
				"subscribe":           listens(kafka, at(0)),
			}, decorators: rules{"KafkaListener": listens(kafka, under("topics"))}},
			{family: jvm, packages: "org.springframework.messaging.support", calls: rules{"setHeader": func(c call) {
				if c.arg(0).holderName() == "TOPIC" {
					sends(kafka, at(1))(c)
				}
			}}},
			{family: dotnet, packages: "Confluent.Kafka", receivers: clients, calls: rules{
				"Produce ProduceAsync": sends(kafka, at(0)),
				"Subscribe":            listens(kafka, at(0)),
			}},
		}
	})
}

// goMessages goes by where a message or a writer is given its topic, as it may travel far before it is sent.
func goMessages() Framework {
	packages := strings.Fields(goKafka)
	return Framework{Name: "Kafka", Kind: Messages, Family: goFamily, File: func(s *scan) {
		if !s.imports(packages...) {
			return
		}
		for _, ref := range s.file.Refs {
			c := call{node: s.at(s.file, ref.Expr), from: s.own(ref.From), line: int(ref.Line)}
			if ref.Kind != facts.FlowRef || c.arg(0).holderName() != "Topic" {
				continue
			}
			if owner := c.arg(0).receiver().external(); startsWith(owner, packages) && endsInAny(owner, "Message Record TopicPartition Writer WriterConfig") {
				sends(kafka, at(1))(c)
			}
		}
	}}
}

// kafkaStreams goes by the start of a chain, as the steps after it are too many to follow.
func kafkaStreams() Framework {
	return Framework{Name: "Kafka", Kind: Messages, Family: jvm, File: func(s *scan) {
		if !s.imports("org.apache.kafka.streams") {
			return
		}
		isSource := func(n node) bool { return endsInAny(n.receiver().external(), "StreamsBuilder StreamsBuilder()") }
		isStream := func(n node) bool { return isSource(n) || strings.Contains(n.receiver().external(), "KStream") }
		for c := range s.callsNamed("stream", "table", "to") {
			if c.name == "to" && slices.ContainsFunc(c.chain(), isStream) {
				sends(kafka, at(0))(c)
			} else if isSource(c.node) {
				listens(kafka, at(0))(c)
			}
		}
	}}
}
