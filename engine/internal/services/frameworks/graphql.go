package frameworks

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/gql"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

const graphQL = "graphql"

func init() {
	register(schema("GraphQL", graphQL, "graphql", func(d *facts.Def) bool { return d.Label.IsType() && gql.IsRoot(d.Name) }))
	register(graphQLScript, graphQLGo, graphQLSpring, graphQLPython)
	for _, family := range []string{script, python, goFamily, jvm, dotnet, php, rust} {
		register(func() Framework {
			return Framework{Name: "GraphQL", Kind: Procedures, Family: family, File: graphQLDocuments}
		})
	}
}

// graphQLDocuments reads the operations and schemas that a file holds in strings, and the calls that send an operation.
func graphQLDocuments(s *scan) {
	if !slices.ContainsFunc(s.file.Exprs, func(e facts.Expr) bool { return e.Kind == facts.String && gql.IsDocument(e.Text) }) {
		for c := range s.callsNamed(graphQLSenders...) {
			c.readDocument(c.option("query", "mutation", "document").or(c.arg(0)).or(c.arg(1)))
		}
		return
	}
	held := map[facts.ExprID]bool{}
	for d := range s.defs {
		if value := s.at(s.file, d.Get().Value); !d.Get().Label.IsCallable() {
			held[value.site.ID] = true
			call{node: value, from: d, line: s.lineOf(d)}.readDocument(value)
		}
	}
	for c := range s.calls {
		if !held[c.site.ID] {
			c.readArguments(c.node, maxWrappers)
		}
	}
}

// graphQLSenders are the calls that may be handed a document of another file.
var graphQLSenders = []string{
	"useQuery", "useLazyQuery", "useSuspenseQuery", "useMutation", "useSubscription", "query", "mutate", "mutation", "watchQuery",
	"subscribe", "subscribeToMore", "request", "execute", "execute_async",
}

// readArguments looks into records too, as for the body of a plain request.
func (c call) readArguments(of node, depth int) {
	for _, item := range of.items() {
		if record := item.plain(); depth > 0 && record.is(facts.List) {
			c.readArguments(record, depth-1)
		} else if !slices.Contains(cacheCalls, c.name) {
			c.readDocument(item)
		}
	}
}

// cacheCalls take a document and send nothing.
var cacheCalls = []string{"readQuery", "writeQuery", "updateQuery", "readFragment", "writeFragment"}

func (c call) readDocument(value node) {
	text, isTagged := value.document()
	if !isTagged && !gql.IsDocument(text) {
		return
	}
	for _, field := range gql.Fields(text) {
		role := graph.Uses
		if field.Declared {
			role = graph.Declares
		}
		c.procedure(graphQL, field.Procedure(), role, c.from, c.line)
	}
}

// document is the constant parts of a string, and tells whether a library's tag marks it as GraphQL.
func (n node) document() (text string, isTagged bool) {
	if n = n.origin(); n.isCall() && (n.lastName() == "gql" || n.lastName() == "graphql") {
		n, isTagged = n.arg(0).origin(), true
	}
	for _, part := range append(n.items(), n) {
		if part.is(facts.String) && (n.is(facts.String) || n.is(facts.Concat)) {
			text += part.expr().Text + " "
		}
	}
	return text, isTagged
}

// servesField is the rule for a decorator that makes its function the resolver of a root type's field.
func servesField(c call) {
	c.servesFieldOf(strings.TrimSuffix(strings.TrimPrefix(c.name, "Dgs"), "Mapping"))
}

func (c call) servesFieldOf(root string) {
	name, ok := c.option("name", "value", "field").or(c.arg(0)).constant()
	if !ok {
		name = c.from.Get().Name
	}
	if gql.IsRoot(root) {
		c.procedure(graphQL, root+"/"+name, graph.Serves, c.from, c.line)
	}
}

func graphQLScript() Framework {
	return Framework{
		Name: "GraphQL", Kind: Procedures, Family: script, Packages: []string{"@nestjs/graphql", "type-graphql", "graphql"},
		Decorators: rules{"Query Mutation Subscription": servesField},
		Calls: rules{"GraphQLObjectType": func(c call) {
			// A root may be called RootQueryType or the like.
			for _, root := range []string{"Query", "Mutation", "Subscription"} {
				if strings.Contains(strings.ToLower(c.option("name").text()), strings.ToLower(root)) {
					c.servesEntries(root, c.option("fields"))
				}
			}
		}},
		File: resolverMaps,
	}
}

// resolverMaps reads {Query: {field: handler}}, wherever that is kept or passed.
func resolverMaps(s *scan) {
	resolverModule(s)
	for id, e := range s.file.Exprs {
		if e.Kind == facts.Named && gql.IsRoot(e.Text) {
			s.wholeFile().servesEntries(e.Text, s.at(s.file, facts.ExprID(id)))
		}
	}
}

// resolverModule reads a file such as resolvers/Query.js, whose definitions count where a schema has their names.
func resolverModule(s *scan) {
	folder, name := path.Split(s.file.Path)
	name, _, _ = strings.Cut(name, ".")
	if name == "" || !strings.Contains(folder, "resolver") {
		return
	}
	root := rootOfClass(strings.ToUpper(name[:1]) + name[1:])
	s.tentative = true
	for d := range s.defs {
		if c := (call{node: s.at(s.file, d.Get().Value), from: d}); root != "" {
			s.procedure(graphQL, root+"/"+d.Get().Name, graph.Serves, c.handler(c.named("subscribe", "resolve")), s.lineOf(d))
		}
	}
	s.tentative = false
}

// servesEntries takes each entry of a record that is a function, or a record with one to resolve or subscribe.
func (c call) servesEntries(root string, fields node) {
	if thunk, ok := fields.function(); ok {
		fields = c.at(thunk.File, thunk.Get().Value)
	}
	for _, field := range fields.entries(maxWrappers) {
		resolver := field.origin().named("resolve", "subscribe").or(field)
		if _, isFunction := resolver.function(); isFunction || resolver.origin().isCall() {
			handler := c.handler(resolver)
			c.procedure(graphQL, root+"/"+field.expr().Text, graph.Serves, handler, c.lineNear(handler))
		}
	}
}

// entries lists a record's, with those of the records that are spread into it.
func (n node) entries(depth int) (entries []node) {
	for _, item := range n.each() {
		if item.is(facts.Named) && item.site != n.site {
			entries = append(entries, item)
		} else if item.is(facts.Spread) && depth > 0 {
			entries = append(entries, item.plain().entries(depth-1)...)
		}
	}
	return entries
}

// graphQLGo is for gqlgen, which generates a resolver type for each root type.
func graphQLGo() Framework {
	return Framework{Name: "GraphQL", Kind: Procedures, Family: goFamily, File: func(s *scan) {
		for d := range s.defs {
			if root, ok := strings.CutSuffix(s.file.BaseName(d.Get().Owner), "Resolver"); ok && root != "" {
				s.tentative = true
				s.procedure(graphQL, root+"/"+d.Get().Name, graph.Serves, d, s.lineOf(d))
				s.tentative = false
			}
		}
	}}
}

func graphQLSpring() Framework {
	return Framework{
		Name: "GraphQL", Kind: Procedures, Family: jvm, Packages: []string{"org.springframework.graphql", "com.netflix.graphql.dgs"},
		Decorators: rules{
			"QueryMapping MutationMapping SubscriptionMapping DgsQuery DgsMutation DgsSubscription": servesField,
			"SchemaMapping DgsData": func(c call) { c.servesFieldOf(c.named("typeName", "parentType").text()) },
		},
	}
}

func graphQLPython() Framework {
	return Framework{
		Name: "GraphQL", Kind: Procedures, Family: python, Packages: []string{"ariadne", "strawberry"},
		Decorators: rules{"field mutation subscription": func(c call) {
			// Strawberry's root is the class around; Ariadne's is the QueryType() that the decorator belongs to.
			c.servesFieldOf(rootOfClass(c.parentOf(c.from).Get().Name))
			c.servesFieldOf(strings.TrimSuffix(c.receiver().origin().lastName(), "Type"))
		}},
		File: grapheneResolvers,
	}
}

// rootOfClass takes UserQuery and UserQueries for parts of Query.
func rootOfClass(name string) string {
	for _, root := range []string{"Query", "Mutation", "Subscription"} {
		if endsInAny(name, root+" "+root+"s "+strings.TrimSuffix(root, "y")+"ies") {
			return root
		}
	}
	return ""
}

// grapheneResolvers reads Query.resolve_field, and field = Action.Field() in Mutation.
func grapheneResolvers(s *scan) {
	if !s.imports("graphene", "graphene_django") {
		return
	}
	for d := range s.defs {
		root, value := rootOfClass(s.parentOf(d).Get().Name), s.at(s.file, d.Get().Value)
		if field, resolves := strings.CutPrefix(d.Get().Name, "resolve_"); resolves && root != "" {
			s.procedure(graphQL, root+"/"+field, graph.Serves, d, s.lineOf(d))
		} else if action, ok := s.Type(value.receiver().site); ok && root == "Mutation" && value.lastName() == "Field" {
			if mutate, ok := s.Method(action, "mutate"); ok {
				s.procedure(graphQL, root+"/"+d.Get().Name, graph.Serves, mutate, s.lineOf(d))
			}
		}
	}
}
