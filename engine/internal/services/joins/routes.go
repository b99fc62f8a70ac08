package joins

import (
	"cmp"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// routes makes a Route of each method and full path, and joins handlers and clients to it.
var routes = Pass{
	Name: "routes",
	NeedsSignal: needs(
		graph.RouteSignal, graph.InheritedRouteSignal, graph.MountSignal, graph.PrefixSignal, graph.SameRouterSignal, graph.NeedsMountSignal,
		graph.PrefixSettingSignal, graph.RouteArgumentsSignal, graph.RequestSignal, graph.ArgumentsSignal, graph.SettingSignal,
	),
	NeedsFiles: true,
	Run: func(in Input, unit *graph.Unit) {
		t := &routeTable{sharedNodes: newSharedNodes(unit), services: serviceFoldersOf(in), byShape: map[string][]graph.ID{}, firstService: map[string]string{}}
		helpers := routeHelpersOf(in)
		routers, declared := newRouters(in, helpers.expand(signalsOf(in, graph.MountSignal))), helpers.expand(servedRoutes(in))
		// A description such as an OpenAPI file joins the route that code serves, whose spelling wins.
		for _, descriptions := range []bool{false, true} {
			for _, s := range declared {
				if place := routers.place(s.Props.Text("router")); s.has("declared") == descriptions && (place.proven || !s.has("tentative")) {
					for _, prefix := range place.prefixes {
						t.serve(s, place.prefixOf(s, prefix))
					}
				}
			}
		}
		t.joinRequests(in)
	},
}

// servedRoutes leaves out the routes that only a class's heirs serve.
func servedRoutes(in Input) []sent {
	handedDown := map[graph.ID]bool{}
	for _, s := range signalsOf(in, graph.InheritedRouteSignal) {
		handedDown[s.From] = handedDown[s.From] || !s.has("test")
	}
	return testsLast(slices.DeleteFunc(signalsOf(in, graph.RouteSignal), func(s sent) bool { return handedDown[s.From] && !s.has("inherited") }))
}

type routeTable struct {
	*sharedNodes
	services serviceFolders
	servers  Servers[graph.ID]
	// byShape has the routes of a method and path, however its parameters are spelt: of one service, and of all.
	byShape map[string][]graph.ID
	// firstService is, by a route's plain name, the service that has it.
	firstService map[string]string
}

func routeLeaf(method, path string) string { return "__route__" + method + "__" + path }

// methodAndPath takes apart a pattern such as "GET /users", and reads a method that a helper's caller has spelt.
func methodAndPath(s sent) (method, path string) {
	if method, path, _ = strings.Cut(s.Name, " "); !strings.HasPrefix(path, "/") && !strings.HasPrefix(path, graph.Hole) || strings.Contains(method, "/") {
		method, path = withDefaults(s.Props.Text("method")), s.Name
	}
	if method = strings.ToUpper(method); !slices.Contains(graph.HTTPMethods, method) {
		method = graph.AnyMethod
	}
	return method, strings.TrimSuffix(path, "{$}")
}

func (t *routeTable) serve(s sent, below prefix) {
	method, own := methodAndPath(s)
	if strings.HasPrefix(own, graph.Hole) && strings.Trim(own, graph.Hole+"/") == "" {
		return
	}
	whole := below.with(s.Props.Text("within")).with(own)
	path, partial := "/"+strings.TrimPrefix(whole.path, "/"), whole.partial
	if path != "/" && (s.has("no final slash") || own == "/" && !s.has("exact slashes")) {
		path = strings.TrimSuffix(path, "/")
	}
	if !s.has("declared") {
		t.link(s, t.route(s, method, path, partial), graph.Handles, graph.NewProps().Text("handler", s.Props.Text("handler")).Done())
		return
	}
	shape := shapeOf(method, path)
	served := t.byShape[t.services.of(s.file)+" "+shape]
	if served == nil {
		served = t.byShape[shape]
	}
	if served == nil {
		served = []graph.ID{t.route(s, method, path, partial)}
	}
	for _, id := range served {
		t.link(s, id, graph.Defines, "")
	}
}

func shapeOf(method, path string) string { return method + " " + strings.Join(segmentsOf(path), "/") }

// route gives each service its own node. The first to have a method and path keeps the plain name, and a test joins that one.
func (t *routeTable) route(s sent, method, path string, partial bool) graph.ID {
	leaf, service := routeLeaf(method, path), t.services.of(s.file)
	if first, taken := t.firstService[leaf]; !taken {
		t.firstService[leaf] = service
	} else if first != service && !s.has("test") {
		leaf += "@" + cmp.Or(service, ".")
	}
	count, props := len(t.unit.Nodes), graph.NewProps().Text("source", s.Props.Text("source"))
	if partial {
		props.Bool("partial_path", true)
	}
	if s.has("declared") {
		props.Bool("declared_only", true)
	}
	id := t.node(graph.Route, path, leaf, s, props.Text("method", method).Text("path", path).Text("service", service).Done())
	if len(t.unit.Nodes) > count {
		t.servers.Add(service, method, path, id)
		for _, key := range []string{shapeOf(method, path), service + " " + shapeOf(method, path)} {
			t.byShape[key] = append(t.byShape[key], id)
		}
	}
	return id
}
