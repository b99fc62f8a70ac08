package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(tRPC) }

const trpc = "trpc"

func tRPC() Framework {
	return Framework{Name: "tRPC", Kind: Procedures, Family: script, File: func(s *scan) {
		for d := range s.defs {
			if root := s.at(s.file, d.Get().Value).plain(); isTRPCRouter(root) && isRootRouter(s, d) {
				serveTRPC(call{node: root, from: d, line: s.lineOf(d)}, root, "", maxRouterDepth)
			}
		}
		for c := range s.callsNamed(trpcCalls...) {
			callTRPC(c)
		}
		s.tentative = false
	}}
}

// isRootRouter goes by the name, or by the type that is made of it for clients to import.
func isRootRouter(s *scan, variable facts.Symbol) bool {
	name := variable.Get().Name
	return endsInAny(strings.ToLower(name), "approuter rootrouter") || slices.ContainsFunc(s.file.Defs, func(d facts.Def) bool {
		return d.Traits.Has(facts.Alias) && strings.HasSuffix(d.Name, "Router") && s.file.BaseName(d.Type) == name
	})
}

// isTRPCRouter goes by where a call is from or, in a monorepo that holds the library, by how it is reached.
func isTRPCRouter(n node) bool {
	if !n.isCall() {
		return false
	}
	callee := n.callee().origin()
	if !slices.Contains([]string{"router", "mergeRouters"}, callee.holderName()) {
		return false
	}
	return startsWith(n.callee().external(), []string{"@trpc"}) || slices.ContainsFunc(callee.receiver().chain(), func(step node) bool {
		return step.receiver().holderName() == "initTRPC"
	})
}

const maxRouterDepth = 8

// serveTRPC walks down from the root router, through the files of those below it.
func serveTRPC(c call, router node, prefix string, depth int) {
	if depth == 0 {
		return
	}
	if router.isCall() && router.callee().origin().holderName() == "mergeRouters" {
		for _, part := range router.positional() {
			serveTRPC(c.heldBy(part), part.origin(), prefix, depth-1)
		}
		return
	} else if router.isCall() {
		router = router.arg(0)
	}
	for _, entry := range router.entries(maxWrappers) {
		name, value, inner := prefix+entry.expr().Text, entry.origin(), c.heldBy(entry)
		if isTRPCRouter(value) || value.is(facts.List) {
			serveTRPC(inner, value, name+".", depth-1)
		} else if value.isCall() {
			c.procedure(trpc, name, graph.Serves, inner.handler(value.arg(0)), c.line)
		}
	}
}

// heldBy makes the variable that a value names the sender.
func (c call) heldBy(value node) call {
	if named := c.Named(value.plain().site); len(named) > 0 && !named[0].Get().Traits.Has(facts.Hidden) {
		c.from = named[0]
	}
	return c
}

var trpcCalls = []string{
	"query", "mutate", "subscribe", "useQuery", "useSuspenseQuery", "useInfiniteQuery", "useSuspenseInfiniteQuery", "useMutation", "useSubscription",
	"queryOptions", "infiniteQueryOptions", "mutationOptions", "subscriptionOptions", "fetch", "prefetch", "fetchInfinite", "prefetchInfinite",
}

// callTRPC reads the procedure's path from the members between the client and the call. Where the client is not
// plainly the library's, the call counts only if the repository has that procedure.
func callTRPC(c call) {
	var path []string
	client := c.receiver()
	for ; client.is(facts.Member) && !isTRPCClientName(client.expr().Text); client = client.to(client.expr().X) {
		path = slices.Insert(path, 0, client.expr().Text)
	}
	made := client.external()
	c.tentative = !startsWith(made, []string{"@trpc"}) || !strings.Contains(strings.ToLower(made), "createtrpc")
	if len(path) > 0 && (!c.tentative || isTRPCClientName(client.holderName())) {
		c.procedure(trpc, strings.Join(path, "."), graph.Uses, c.from, c.line)
	}
}

func isTRPCClientName(name string) bool {
	return strings.Contains(strings.ToLower(name), trpc) || slices.Contains([]string{"api", "client", "utils", "helpers", "ssg", "ssr"}, name)
}
