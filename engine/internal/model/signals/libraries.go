package signals

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

// Library is a package that a manifest publishes, from the manifest's folder.
type Library struct {
	Sender
	Ecosystem, Name string
}

// OutsideUses is what a file takes from outside the repository, for links to the projects that publish it.
type OutsideUses struct {
	Sender
	Family string
	// Namespaces are those whose names the file takes in whole.
	Namespaces []string
	Uses       []OutsideUse
}

// OutsideUse has a dotted name, with "()" after each call on the way to it.
type OutsideUse struct {
	Name  string
	From  graph.ID
	Lines []int
}
