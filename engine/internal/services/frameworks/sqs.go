package frameworks

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

func init() {
	registerBroker("SQS", func() []library {
		send, receive := sends(graph.SQSTransport, sqsQueue), listens(graph.SQSTransport, sqsQueue)
		return []library{
			{family: python, packages: "boto3 aioboto3", receivers: "sqs sqs_client", calls: rules{
				"send_message send_messages send_message_batch": send, "receive_message receive_messages": receive,
			}},
			{family: script, packages: "@aws-sdk/client-sqs aws-sdk sqs-consumer", receivers: "sqs", calls: rules{
				"SendMessageCommand SendMessageBatchCommand sendMessage sendMessageBatch": send,
				"ReceiveMessageCommand receiveMessage create":                             receive,
			}},
			{family: goFamily, packages: "github.com/aws/aws-sdk-go github.com/aws/aws-sdk-go-v2", calls: rules{
				"SendMessage SendMessageBatch SendMessageWithContext": send, "ReceiveMessage ReceiveMessageWithContext": receive,
			}},
			{
				family: jvm, packages: "io.awspring.cloud org.springframework.cloud.aws.messaging",
				calls:      rules{"send convertAndSend": sends(graph.SQSTransport, at(0))},
				decorators: rules{"SqsListener": listens(graph.SQSTransport, at(0, "value", "queueNames"))},
			},
			{family: jvm, packages: "software.amazon.awssdk.services.sqs", calls: rules{"queueUrl": func(c call) {
				switch c.link(c.chain(), "builder").receiver().holderName() {
				case "SendMessageRequest", "SendMessageBatchRequest":
					sends(graph.SQSTransport, at(0))(c)
				case "ReceiveMessageRequest":
					listens(graph.SQSTransport, at(0))(c)
				}
			}}},
		}
	})
}

// sqsQueue is the address of a call's queue, or the name by which that address or the queue was looked up.
func sqsQueue(c call) node {
	address := under("QueueUrl")(c)
	for _, step := range append(address.chain(), c.receiver().origin(), address.origin().madeBy()) {
		if name := step.option("QueueName"); name.exists() {
			return name
		}
	}
	return address
}
