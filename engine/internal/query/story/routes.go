package story

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/snapshot"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/query"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/joins"
)

// Wanted is a route as people write it: "POST /orders", "/orders/7" or a whole address.
type Wanted struct {
	Method, Path string
	isAddress    bool
}

// Parse fails for a text that is not written like a route.
func Parse(text string) (Wanted, bool) {
	wanted, words := Wanted{Method: graph.AnyMethod}, strings.Fields(text)
	if len(words) > 1 && (slices.Contains(graph.HTTPMethods, strings.ToUpper(words[0])) || strings.EqualFold(words[0], graph.AnyMethod)) {
		wanted.Method, words = strings.ToUpper(words[0]), words[1:]
	}
	if len(words) == 0 || (len(words) > 1 && !strings.HasPrefix(words[1], "HTTP/")) {
		return wanted, false
	}
	target := words[0]
	if _, rest, hasScheme := strings.Cut(target, "://"); hasScheme || strings.HasPrefix(target, "localhost") {
		_, target, _ = strings.Cut(cmp.Or(rest, target), "/")
		wanted.isAddress = hasScheme || strings.Contains(words[0], "/")
	}
	if end := strings.IndexAny(target, "?#"); end >= 0 {
		target = target[:end]
	}
	wanted.Path = "/" + strings.TrimPrefix(target, "/")
	return wanted, wanted.isAddress || len(words) < len(strings.Fields(text)) || strings.HasPrefix(target, "/")
}

// Find lists the routes that fit, and tells whether only the end of their paths does. An address from a browser means GET, if that is served.
func (w Wanted) Find(g *snapshot.Graph) (routes []snapshot.NodeID, isDoubtful bool) {
	var matcher joins.Matcher[snapshot.NodeID]
	for _, id := range servedRoutes(g) {
		method := g.Props(id).Text("method")
		matcher.Add(method, g.Name(id), id)
		if g.Name(id) == w.Path && (method == w.Method || method == graph.AnyMethod || w.Method == graph.AnyMethod) {
			routes = append(routes, id)
		}
	}
	if routes == nil {
		var confidence float64
		routes, confidence = matcher.Match(w.Method, joins.Address{Path: w.Path})
		isDoubtful = routes != nil && confidence <= joins.DoubtfulConfidence
	}
	if routes == nil {
		routes = w.findRespelled(g)
		isDoubtful = routes != nil
	}
	preferred := w.Method
	if w.isAddress && preferred == graph.AnyMethod {
		preferred = "GET"
	}
	exact := slices.DeleteFunc(slices.Clone(routes), func(id snapshot.NodeID) bool { return g.Props(id).Text("method") != preferred })
	if len(exact) > 0 && preferred != graph.AnyMethod {
		routes = exact
	}
	slices.SortFunc(routes, g.Compare)
	return routes, isDoubtful
}

// findRespelled ignores case and hyphens, since a framework may serve MyOrders as my-orders.
func (w Wanted) findRespelled(g *snapshot.Graph) []snapshot.NodeID {
	plain := func(path string) string { return strings.ToLower(strings.ReplaceAll(path, "-", "")) }
	var matcher joins.Matcher[snapshot.NodeID]
	for _, id := range servedRoutes(g) {
		matcher.Add(g.Props(id).Text("method"), plain(g.Name(id)), id)
	}
	routes, _ := matcher.Match(w.Method, joins.Address{Path: plain(w.Path)})
	return routes
}

func servedRoutes(g *snapshot.Graph) (routes []snapshot.NodeID) {
	for id := range g.WithLabel(graph.Route) {
		if !query.IsProcedure(g, id) && !g.Flags(id).Has(graph.Test) && g.Props(id).Get("external") == nil {
			routes = append(routes, id)
		}
	}
	return routes
}

// Nearest lists a few routes that share the most segments with one that was not found.
func (w Wanted) Nearest(g *snapshot.Graph) []snapshot.NodeID {
	const few = 5
	wanted := strings.FieldsFunc(strings.ToLower(w.Path), func(c rune) bool { return c == '/' })
	likeness := func(id snapshot.NodeID) (score int) {
		for segment := range strings.SplitSeq(strings.Trim(strings.ToLower(g.Name(id)), "/"), "/") {
			if slices.Contains(wanted, segment) {
				score += 100
			}
			score--
		}
		return score
	}
	routes := slices.DeleteFunc(servedRoutes(g), func(id snapshot.NodeID) bool { return likeness(id) <= 0 })
	slices.SortFunc(routes, func(a, b snapshot.NodeID) int { return cmp.Or(likeness(b)-likeness(a), g.Compare(a, b)) })
	return routes[:min(len(routes), few)]
}

// Title is a route's method and path.
func Title(g *snapshot.Graph, route snapshot.NodeID) string {
	return g.Props(route).Text("method") + " " + g.Name(route)
}
