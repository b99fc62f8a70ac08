package facts

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"

// Env is all that a language's rules may know of other files. Every question is recorded, so that a file
// is resolved again when an answer changes. Rules that keep answers anywhere but in Memo break that.
type Env interface {
	// Exists tells whether a file was discovered.
	Exists(path string) bool
	// HasFolder tells whether a folder directly holds an indexed file of the asking language's family.
	HasFolder(path string) bool
	// Settings returns what a file's extractor stored with Builder.Settings; empty when there is no such file.
	Settings(path string) graph.Props
	// Imports returns a file's imports.
	Imports(path string) []Import
	// Providers returns the sorted paths of the files whose extractor called Builder.Provide with the key.
	// The caller must not change the list.
	Providers(key string) []string
	// Memo computes a value once for the file being resolved.
	Memo(key any, compute func() any) any
}

// Target is what an import leads to. The zero Target is "not known".
type Target struct {
	// File is a file whose exports are the members.
	File string
	// Variants are the files, one a line, that some builds take in place of File.
	Variants string
	// Folder is where the IMPORTS edge leads when there is no File, and where Rules.Submodule may look.
	Folder string
	// Namespace is a namespace whose published definitions are the members.
	Namespace string
	// External is the name of a module from outside the repository. With Namespace set as well,
	// the language's prelude can describe some of its members.
	External string
	// Table is a shared table whose entries are the members.
	Table string
	// Bridged makes the members the top-level names of the family of Rules.Bridge.
	Bridged bool
	// Unverified says that nothing shows the External module to be one: it may be the repository's own, under an alias.
	Unverified bool
}

// Symbol is a definition in some file.
type Symbol struct {
	File *File
	Def  DefID
}

// Rules tell the resolver how one language finds things. Every field but Family is optional.
// The paths in "from" are those of the file that holds the import or name.
type Rules struct {
	Family string

	// Import resolves an import specifier.
	Import func(env Env, from, spec string, style int) Target
	// Submodule finds a module below another, for a name that the parent does not bind.
	Submodule func(env Env, parent Target, name string) Target
	// Unbound gives a last meaning to a name that nothing in scope binds.
	Unbound func(env Env, from, name string) Target
	// Implicit lists the modules whose members a file sees without importing them itself.
	Implicit func(env Env, from string) []Target
	// IsGlobal tells the unbound names that are the platform's. What is made of another may be the repository's own.
	// Without it, they all are.
	IsGlobal func(name string) bool
	// Builtins are namespaces, usually of the prelude, that every file sees last.
	Builtins []string
	// Prefer narrows the files that publish one name in one namespace to those that "from" would get.
	Prefer func(env Env, from string, candidates []Symbol) []Symbol
	// PreferSole also asks Prefer about a name that only one file publishes, so that it can turn that down.
	PreferSole bool
	// PreferMembers also asks Prefer about a member that several files define outside its type.
	PreferMembers bool

	// Bridge is the family of languages that this one calls directly.
	Bridge *Bridge

	// These are the strategies: see their types.
	Typing      Typing
	Overloading Overloading
	Namespaces  Namespaces
	FreeNames   FreeNames
	TypeParts   TypeParts
	Members     MemberVisibility
	Spellings   Spellings

	// IgnoreCase tries a name that is not known as written in lower case, in which the extractor binds it too.
	IgnoreCase bool
	// BareCalls makes naming a function that needs no arguments a call of it.
	BareCalls bool
	// Subscripts makes x(i) an element of x, where x is a variable.
	Subscripts bool

	// Conversions lists, best first, the types that a value of a prelude's type can be passed as besides its ancestors.
	Conversions map[string][]string
	// RootType is the type in Builtins that all others descend from, and ArrayType the one that a variadic parameter takes whole.
	RootType, ArrayType string
	// ConversionMember is the member by which a type declares conversions of its own.
	ConversionMember string
	// ReifiedGenerics makes a type parameter suit an argument better than any of its ancestors does.
	ReifiedGenerics bool
	// ImplicitReceivers applies extensions to bare names, on the receivers of the types and lambdas around them.
	ImplicitReceivers bool
	// Companions gives a type the members of its scope's wildcards.
	Companions bool
	// SeparateSides keeps a class's own methods from its instances, and theirs from it. A module's may serve either.
	SeparateSides bool
	// BeanProperties reads x.name as x.getName() on a type of another language or, with open typing, of any.
	BeanProperties bool
	// DecoratorSuffix is an ending that a decorator's name may be written without.
	DecoratorSuffix string
	// StructuralInterfaces makes a type implement each interface whose methods it has, among the files that it accepts.
	StructuralInterfaces func(env Env, from, other string) bool
	// FunctionalInterfaces lets a lambda stand in for an interface with one abstract method.
	FunctionalInterfaces bool
	// CallConverts makes T(x) a conversion, not a construction.
	CallConverts bool
	// Raises makes thrown types RAISES edges rather than THROWS.
	Raises bool

	// Constructor is the name of a type's constructor; empty means the type's own name.
	Constructor string
	// CallMember is the method that runs when a value is called.
	CallMember string
	// IndexMember is the member that gives the value of any key.
	IndexMember string
	// TupleType and FunctionType are the types, in the first of Builtins, whose members tuples and functions have.
	TupleType, FunctionType string
	// DerefMember is the member whose members a value also has, as with smart pointers.
	DerefMember string
}

// DependencyKey is what Env.Providers takes to find the manifests that ask for a package.
func DependencyKey(name string) string { return "depends on " + name }
