package signals

// Procedure says that the sender declares, serves or calls a remote procedure, whose name is "service/method".
type Procedure struct {
	Sender
	Protocol, Name string
	Role           Role
	Handler        string
}

// Message says that the sender sends or listens on a topic, queue or event.
// A tentative one counts only where the other role is taken.
type Message struct {
	Sender
	Transport string
	// Topic is a template with one topic on each line.
	Topic string
	Role  Role
	// BoundQueue is the template of a queue, where the sender only binds that to the topic.
	BoundQueue string
}
