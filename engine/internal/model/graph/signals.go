package graph

// Any signal may have "test", when test code sends it, and "elsewhere", when From is in another file.
//
// The kinds of signal, each with what its Name and properties hold. A router is named by a key that
// means the same in every file. In a path or address, Hole stands for a part that is not constant.
const (
	// DependencySignal: a package that a manifest asks for; source, version.
	DependencySignal = "dependency"

	// RouteSignal: the template of a path that From handles; method, router, source. With "tentative", it counts
	// only if its router is mounted on one that is known to be a router. With "declared", From only describes it.
	// A route of "/" adds no slash to its prefix, unless it has "exact slashes"; "no final slash" drops any.
	// With "helped", the handler is the one that From's callers pass.
	RouteSignal = "route"
	// InheritedRouteSignal: From is a method of an interface or base class. Its routes are served only as those
	// that a class has "inherited".
	InheritedRouteSignal = "inherited route"
	// MountSignal: the prefix at which the router "child" is served by "parent". With "replaces", the child's own
	// prefix is dropped. With "fallback", it holds only if the child has no other mount. It may be "tentative".
	// With "glued", no slash comes before it. With "instance", the child is a function's result, and the parent one call's.
	// With "created", the parent is the result of the function that makes the child.
	MountSignal = "mount"
	// PrefixSignal: the prefix that a "router" has of its own, and the "METHOD path" of routes that it is "except" for.
	PrefixSignal = "prefix"
	// PrefixSettingSignal: a setting that a prefix may be read from, and its default "value".
	PrefixSettingSignal = "prefix setting"
	// SameRouterSignal: a key of the same router as the key "router". It may be that of a "variable".
	SameRouterSignal = "same router"
	// NeedsMountSignal: the key of a router that serves nothing unless it is mounted.
	NeedsMountSignal = "needs mount"
	// RouteArgumentsSignal: a function that may add routes for its caller; "keys" and "values" of the Arguments, and
	// the "routers" that are passed for its "parameters". From is the "handler" that is passed, or else the caller.
	// The function's routes lie "within" a further prefix, where it is a method of a group.
	RouteArgumentsSignal = "route arguments"
	// RequestSignal: the template of an address that From requests; method, source. A "tentative" one counts
	// only where a route fits it.
	RequestSignal = "request"
	// ArgumentsSignal: a function that From calls, by one of a Slot's names for it; "keys" and "values" of the
	// Arguments, and the kinds of signal that they are "for". With "constructs", the call makes an object.
	ArgumentsSignal = "arguments"

	// ProcedureSignal: "service/method" of a remote procedure; protocol, and the role that From has in it.
	ProcedureSignal = "procedure"
	// MessageSignal: the template of a topic, queue or event; transport, and the role that From has in it. With a
	// "queue", From only binds that queue to it. A "tentative" one counts only where the other role is taken.
	MessageSignal = "message"
	// EnvironmentSignal: the template of a variable that From, by its role, sets or reads. It never holds the value.
	EnvironmentSignal = "environment"
	// SettingSignal: a key of an application's settings file, whose "value" is a topic or a service's address.
	SettingSignal = "setting"
	// ResourceSignal: a key that From declares, or uses to ask for an "edge" to a part of a deployment, which
	// may be a "guess". A user's "namespace" and "labels" must fit the declaration's.
	ResourceSignal = "resource"
)

// The roles that a signal's sender can have.
const (
	// Declares is for a schema.
	Declares = "declares"
	// Serves implements a procedure, listens on a channel, or sets a variable.
	Serves = "serves"
	// Uses calls a procedure, sends on a channel, or reads a variable.
	Uses = "uses"
)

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
