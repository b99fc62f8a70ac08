// Package graph defines the nodes and edges of the knowledge graph, and the units they are stored in.
package graph

import "slices"

// Label is the kind of a node.
type Label uint8

// The labels. Their numbers are stored, so new ones go at the end.
const (
	Project Label = iota
	Folder
	File
	Module
	Package
	Class
	Struct
	Interface
	Enum
	Type
	Function
	Method
	Variable
	Field
	Macro
	Section
	Table
	View
	Model
	Route
	Channel
	EnvVar
	Resource
	Chart
	Decorator
	Branch
	Memory
	LabelCount
)

var labelNames = [LabelCount]string{
	"Project", "Folder", "File", "Module", "Package", "Class", "Struct", "Interface", "Enum", "Type",
	"Function", "Method", "Variable", "Field", "Macro", "Section", "Table", "View", "Model",
	"Route", "Channel", "EnvVar", "Resource", "Chart", "Decorator", "Branch", "Memory",
}

func (l Label) String() string { return labelNames[l] }

// IsType tells whether nodes of this label name a type.
func (l Label) IsType() bool { return l >= Class && l <= Type }

// IsCallable tells whether nodes of this label have a body that runs when called.
func (l Label) IsCallable() bool { return l == Function || l == Method || l == Macro }

// IsContainer tells whether nodes of this label stand for a place on disk rather than a symbol.
func (l Label) IsContainer() bool { return l <= Module }

// LabelNames lists every label's name.
func LabelNames() []string { return slices.Clone(labelNames[:]) }

// ParseLabel finds a label by its exact name.
func ParseLabel(name string) (Label, bool) {
	i := slices.Index(labelNames[:], name)
	return Label(i), i >= 0
}

// EdgeType is the kind of an edge.
type EdgeType uint8

// The edge types. Their numbers are stored, so new ones go at the end.
const (
	ContainsFolder EdgeType = iota
	ContainsFile
	Defines
	DefinesMethod
	Imports
	// Calls has a target proven by scope, import or type.
	Calls
	// CallReference has a proven target that is used as a value.
	CallReference
	// Usage means that a name matches and no more is known.
	Usage
	Inherits
	Implements
	Override
	UsesType
	Reads
	Writes
	Throws
	Raises
	Decorates
	Tests
	TestsFile
	DependsOn
	Handles
	HTTPCalls
	AsyncCalls
	GRPCCalls
	GraphQLCalls
	TRPCCalls
	Emits
	ListensOn
	Configures
	DataFlows
	InfraMaps
	FileChangesWith
	SimilarTo
	SemanticallyRelated
	HasBranch
	CrossHTTPCalls
	CrossAsyncCalls
	CrossGRPCCalls
	CrossGraphQLCalls
	CrossTRPCCalls
	CrossChannel
	// Mentions leads from a document's section or a memory to what it names.
	Mentions
	// CrossLibrary leads from code to a symbol of a package that a linked project publishes.
	CrossLibrary
	EdgeTypeCount
)

var edgeTypeNames = [EdgeTypeCount]string{
	"CONTAINS_FOLDER", "CONTAINS_FILE", "DEFINES", "DEFINES_METHOD", "IMPORTS", "CALLS", "CALL_REFERENCE", "USAGE",
	"INHERITS", "IMPLEMENTS", "OVERRIDE", "USES_TYPE", "READS", "WRITES", "THROWS", "RAISES", "DECORATES",
	"TESTS", "TESTS_FILE", "DEPENDS_ON", "HANDLES", "HTTP_CALLS", "ASYNC_CALLS", "GRPC_CALLS", "GRAPHQL_CALLS",
	"TRPC_CALLS", "EMITS", "LISTENS_ON", "CONFIGURES", "DATA_FLOWS", "INFRA_MAPS", "FILE_CHANGES_WITH",
	"SIMILAR_TO", "SEMANTICALLY_RELATED", "HAS_BRANCH", "CROSS_HTTP_CALLS", "CROSS_ASYNC_CALLS",
	"CROSS_GRPC_CALLS", "CROSS_GRAPHQL_CALLS", "CROSS_TRPC_CALLS", "CROSS_CHANNEL", "MENTIONS", "CROSS_LIBRARY",
}

func (t EdgeType) String() string { return edgeTypeNames[t] }

// EdgeTypeNames lists every edge type's name.
func EdgeTypeNames() []string { return slices.Clone(edgeTypeNames[:]) }

// ParseEdgeType finds an edge type by its exact name.
func ParseEdgeType(name string) (EdgeType, bool) {
	i := slices.Index(edgeTypeNames[:], name)
	return EdgeType(i), i >= 0
}

// Evidence says how an edge's target was found.
type Evidence uint8

// The kinds of evidence. Their numbers are stored, so new ones go at the end.
const (
	// BySyntax is for edges that need no look-up, such as DEFINES.
	BySyntax Evidence = iota
	ByScope
	ByImport
	ByType
	// ByAlternatives marks one of several targets that the site can have: build variants, or branches.
	ByAlternatives
	// ByName is a guess.
	ByName
	// ByObservation comes from a runtime trace.
	ByObservation
	// ByCallers marks a receiver that has no type but those which its function's callers pass.
	ByCallers
	evidenceCount
)

var evidences = [evidenceCount]struct {
	name, strategy string
	confidence     float64
}{
	{"syntax", "language_rule", 1},
	{"scope", "language_rule", 1},
	{"import", "language_rule", 1},
	{"type", "lsp", 0.95},
	{"alternatives", "language_rule", 0.8},
	{"name", "heuristic", 0.3},
	{"observed", "observed", 1},
	{"callers", "lsp", 0.7},
}

func (e Evidence) String() string { return evidences[e].name }

// Strategy is the coarser class that result fields of that name report.
func (e Evidence) Strategy() string { return evidences[e].strategy }

// Confidence ranks kinds of evidence from 0 to 1. It is an order, not a measured probability.
func (e Evidence) Confidence() float64 { return evidences[e].confidence }

// Flags are the yes-or-no facts about a node.
type Flags uint32

// The flags. Their numbers are stored, so new ones go at the end.
const (
	Exported Flags = 1 << iota
	// Test marks everything in a test file, and test code elsewhere.
	Test
	// TestCase marks a function that a test runner calls.
	TestCase
	EntryPoint
	Generated
	Vendored
	// Abstract marks a member that has no body of its own.
	Abstract
	Static
	Async
	Constructor
	// Decorated marks a definition that a decorator, annotation or attribute may register elsewhere.
	Decorated
	// OverridesExternal marks a method that may override one from outside the repository.
	OverridesExternal
	// Unprefixed marks a node whose qualified name does not start with the project's name.
	Unprefixed
)

// Has tells whether any of the given flags is set.
func (f Flags) Has(any Flags) bool { return f&any != 0 }

// Tier is how deeply a language is understood.
type Tier uint8

// The tiers, shallowest first.
const (
	NoTier Tier = iota
	Outline
	Parsed
	Typed
	tierCount
)

func (t Tier) String() string { return [tierCount]string{"none", "outline", "parsed", "typed"}[t] }
