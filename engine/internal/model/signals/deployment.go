package signals

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

// Dependency is a package that a manifest asks for.
type Dependency struct {
	Sender
	Ecosystem, Name, Version string
}

// Environment says that the sender sets or reads a variable, whose name is a template. It never holds the value.
type Environment struct {
	Sender
	Name string
	Role Role
}

// Setting is an entry of an application's settings file whose value is a topic or a service's address.
type Setting struct {
	Sender
	Key, Value string
}

// Resource declares a part of a deployment under a key, or uses the key to ask for an edge to one.
type Resource struct {
	Sender
	Key  string
	Role Role
	Scope
	Edge graph.EdgeType
}

// Scope narrows which parts of a deployment fit a reference.
type Scope struct {
	// A user's Namespace and Labels must fit the declaration's.
	Namespace string
	Labels    []string
	// Guess tells that only a name suggests the edge.
	Guess bool
}
