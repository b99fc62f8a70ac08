package graph

// Hole stands for the part of a string that is known only at run time.
const Hole = "{}"

// AnyMethod is the method of a route that takes all, and of a request whose method is not known.
const AnyMethod = "ANY"

// The transports that the passes treat in ways of their own.
const (
	// EventTransport is that of event emitters, which no other program hears.
	EventTransport  = "event"
	SocketTransport = "socket.io"
	// SQSTransport names a queue by the last part of its address.
	SQSTransport    = "sqs"
	AMQPTransport   = "rabbitmq"
	BullTransport   = "bullmq"
	AsynqTransport  = "asynq"
	CeleryTransport = "celery"
)

// KeySeparator stands between an exchange and a routing key.
const KeySeparator = "/"

// HTTPMethods are the methods that a route or a request can have, besides AnyMethod.
var HTTPMethods = []string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"}

// TableQualifier starts the qualified names of the tables and columns that no file of SQL defines.
const TableQualifier = "__table__"
