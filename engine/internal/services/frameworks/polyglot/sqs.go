package polyglot

import (
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	scan.RegisterBroker("SQS", func() []scan.Library {
		send, receive := scan.Sends(graph.SQSTransport, sqsQueue), scan.Listens(graph.SQSTransport, sqsQueue)
		return []scan.Library{
			{Family: scan.Python, Packages: "boto3 aioboto3", Receivers: "sqs sqs_client", Calls: scan.Rules{
				"send_message send_messages send_message_batch": send, "receive_message receive_messages": receive,
			}},
			{Family: scan.JavaScript, Packages: "@aws-sdk/client-sqs aws-sdk sqs-consumer", Receivers: "sqs", Calls: scan.Rules{
				"SendMessageCommand SendMessageBatchCommand sendMessage sendMessageBatch": send,
				"ReceiveMessageCommand receiveMessage create":                             receive,
			}},
			{Family: scan.Go, Packages: "github.com/aws/aws-sdk-go github.com/aws/aws-sdk-go-v2", Calls: scan.Rules{
				"SendMessage SendMessageBatch SendMessageWithContext": send, "ReceiveMessage ReceiveMessageWithContext": receive,
			}},
			{
				Family: scan.JVM, Packages: "io.awspring.cloud org.springframework.cloud.aws.messaging",
				Calls:      scan.Rules{"send convertAndSend": scan.Sends(graph.SQSTransport, scan.At(0))},
				Decorators: scan.Rules{"SqsListener": scan.Listens(graph.SQSTransport, scan.At(0, "value", "queueNames"))},
			},
			{Family: scan.JVM, Packages: "software.amazon.awssdk.services.sqs", Calls: scan.Rules{"queueUrl": func(c scan.Call) {
				switch c.Link(c.Chain(), "builder").Receiver().HolderName() {
				case "SendMessageRequest", "SendMessageBatchRequest":
					scan.Sends(graph.SQSTransport, scan.At(0))(c)
				case "ReceiveMessageRequest":
					scan.Listens(graph.SQSTransport, scan.At(0))(c)
				}
			}}},
		}
	})
}

// sqsQueue is the address of a call's queue, or the name by which that address or the queue was looked up.
func sqsQueue(c scan.Call) scan.Node {
	address := scan.Under("QueueUrl")(c)
	for _, step := range append(address.Chain(), c.Receiver().Origin(), madeBy(address.Origin())) {
		if name := step.Option("QueueName"); name.Present() {
			return name
		}
	}
	return address
}
