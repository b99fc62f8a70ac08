package javascript

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/signals"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(tRPC) }

const trpc = "trpc"

func tRPC() scan.Framework {
	return scan.Framework{Name: "tRPC", Kind: scan.Procedures, Family: scan.JavaScript, File: func(s *scan.Scan) {
		for d := range s.Defs {
			if root := s.At(s.File, d.Get().Value).Plain(); isTRPCRouter(root) && isRootRouter(s, d) {
				serveTRPC(scan.Call{Node: root, From: d, Line: s.LineOf(d)}, root, "", maxRouterDepth)
			}
		}
		for c := range s.CallsNamed(trpcCalls...) {
			callTRPC(c)
		}
		s.Tentative = false
	}}
}

// isRootRouter goes by the name, or by the type that is made of it for clients to import.
func isRootRouter(s *scan.Scan, variable facts.Symbol) bool {
	name := variable.Get().Name
	return scan.EndsInAny(strings.ToLower(name), "approuter rootrouter") || slices.ContainsFunc(s.File.Defs, func(d facts.Def) bool {
		return d.Traits.Has(facts.Alias) && strings.HasSuffix(d.Name, "Router") && s.File.BaseName(d.Type) == name
	})
}

// isTRPCRouter goes by where a call is from or, in a monorepo that holds the library, by how it is reached.
func isTRPCRouter(n scan.Node) bool {
	if !n.IsCall() {
		return false
	}
	callee := n.Callee().Origin()
	if !slices.Contains([]string{"router", "mergeRouters"}, callee.HolderName()) {
		return false
	}
	return scan.StartsWith(n.Callee().ExternalName(), []string{"@trpc"}) || slices.ContainsFunc(callee.Receiver().Chain(), func(step scan.Node) bool {
		return step.Receiver().HolderName() == "initTRPC"
	})
}

const maxRouterDepth = 8

// serveTRPC walks down from the root router, through the files of those below it.
func serveTRPC(c scan.Call, router scan.Node, prefix string, depth int) {
	if depth == 0 {
		return
	}
	if router.IsCall() && router.Callee().Origin().HolderName() == "mergeRouters" {
		for _, part := range router.Positional() {
			serveTRPC(heldBy(c, part), part.Origin(), prefix, depth-1)
		}
		return
	} else if router.IsCall() {
		router = router.Arg(0)
	}
	for _, entry := range router.Entries(scan.MaxWrappers) {
		name, value, inner := prefix+entry.Expr().Text, entry.Origin(), heldBy(c, entry)
		if isTRPCRouter(value) || value.Is(facts.List) {
			serveTRPC(inner, value, name+".", depth-1)
		} else if value.IsCall() {
			c.Procedure(trpc, name, signals.Serves, inner.Handler(value.Arg(0)), c.Line)
		}
	}
}

// heldBy makes the variable that a value names the sender.
func heldBy(c scan.Call, value scan.Node) scan.Call {
	if named := c.Named(value.Plain().Site); len(named) > 0 && !named[0].Get().Traits.Has(facts.Hidden) {
		c.From = named[0]
	}
	return c
}

var trpcCalls = []string{
	"query", "mutate", "subscribe", "useQuery", "useSuspenseQuery", "useInfiniteQuery", "useSuspenseInfiniteQuery", "useMutation", "useSubscription",
	"queryOptions", "infiniteQueryOptions", "mutationOptions", "subscriptionOptions", "fetch", "prefetch", "fetchInfinite", "prefetchInfinite",
}

// callTRPC reads the procedure's path from the members between the client and the call. Where the client is not
// plainly the library's, the call counts only if the repository has that procedure.
func callTRPC(c scan.Call) {
	var path []string
	client := c.Receiver()
	for ; client.Is(facts.Member) && !isTRPCClientName(client.Expr().Text); client = client.To(client.Expr().X) {
		path = slices.Insert(path, 0, client.Expr().Text)
	}
	made := client.ExternalName()
	c.Tentative = !scan.StartsWith(made, []string{"@trpc"}) || !strings.Contains(strings.ToLower(made), "createtrpc")
	if len(path) > 0 && (!c.Tentative || isTRPCClientName(client.HolderName())) {
		c.Procedure(trpc, strings.Join(path, "."), signals.Uses, c.From, c.Line)
	}
}

func isTRPCClientName(name string) bool {
	return strings.Contains(strings.ToLower(name), trpc) || slices.Contains([]string{"api", "client", "utils", "helpers", "ssg", "ssr"}, name)
}
