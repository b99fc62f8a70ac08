package frameworks

import (
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// request says that the enclosing definition requests an address, below the base address of the client that it uses.
// The method is a template too.
func (c call) request(method string, address node) {
	if address.exists() {
		c.requestText(method, c.baseAddress(), address.template())
	}
}

func (c call) requestText(method, base, address string) {
	// These two resolve an address as a browser does, so that a leading slash drops the base's path.
	if scheme, rest, absolute := strings.Cut(base, "://"); absolute && strings.HasPrefix(address, "/") && (c.file.Family == dotnet || c.framework.Name == "Guzzle") {
		host, _, _ := strings.Cut(rest, "/")
		base = scheme + "://" + host
	}
	if !strings.Contains(address, "://") {
		address = joinSegments([]string{base, address})
	}
	if c.file.Family == jvm {
		address = withProperties(address)
	}
	if address == graph.Hole || c.tentative && !strings.Contains(address, "/") && !hasSlot(address) {
		return
	}
	c.signal(graph.RequestSignal, withoutSecrets(address), c.from, c.line,
		graph.NewProps().Text("method", method).Text("source", c.framework.Name).Text("callee", c.name))
}

func hasSlot(template string) bool { return graph.WithoutSlots(template) != template }

// withoutSecrets drops an address's query, and any user name and password.
func withoutSecrets(address string) string {
	address, _, _ = strings.Cut(address, "?")
	scheme, rest, absolute := strings.Cut(address, "://")
	if host, _, _ := strings.Cut(rest, "/"); absolute {
		return scheme + "://" + rest[strings.LastIndexByte(host, '@')+1:]
	}
	return address
}

// baseAddress looks through the calls that made the client for the option or step that sets one.
func (c call) baseAddress() string {
	client := c.receiver().or(c.callee())
	steps := client.chain()
	start := client
	if len(steps) > 0 {
		start = steps[len(steps)-1].receiver()
	}
	for _, step := range append(steps, start.origin().assignedHere().chain()...) {
		if base := step.option("baseURL", "base_url", "base_uri", "prefixUrl", "url"); base.exists() {
			return base.template()
		}
		if slices.Contains([]string{"baseUrl", "rootUri", "create", "SetBaseURL", "RestClient", "new"}, step.lastName()) && !step.arg(0).origin().is(facts.List) {
			return step.arg(0).template()
		}
	}
	return c.assignedBase().template()
}

// assignedBase is the base address that the file gives its client, if it gives just one.
func (c call) assignedBase() node {
	bases := c.assignmentsTo("BaseAddress")
	if c.framework.Name == "axios" {
		bases = c.assignmentsTo("baseURL")
	}
	if len(bases) != 1 {
		return c.to(0)
	}
	return bases[0].value
}

// methodTemplate reads an HTTP method. It gives fallback when there is no node.
func (n node) methodTemplate(fallback string) string {
	if !n.exists() {
		return fallback
	}
	return n.argumentTemplate()
}

// verbRequest is the rule for client.get(address).
func verbRequest(c call) { c.request(methodIn(c.name), c.arg(0).or(c.named("url", "uri"))) }

// methodRequest is the rule for client.request(method, address).
func methodRequest(c call) {
	c.request(c.arg(0).or(c.named("method")).methodTemplate(graph.AnyMethod), c.arg(1).or(c.named("url", "uri")))
}

// optionsRequest is the rule for client(address, options) and client(options), with the method among the options.
func optionsRequest(c call) {
	address, options := c.arg(0), c.arg(1)
	if !options.exists() && (address.origin().is(facts.List) || c.framework.Name != "fetch" && c.isOptionsParameter(address)) {
		c.requestText(address.methodOption(), c.baseAddress(), address.entryTemplate("url", graph.Hole))
		return
	}
	if made := address.origin(); made.isCall() && made.lastName() == "Request" {
		options = options.or(made.arg(1))
	}
	c.request(options.methodOption(), address)
}

func (c call) isOptionsParameter(value node) bool {
	return value.plain().is(facts.Parameter) && c.carrierOfName(value.plain().expr().Text)&carriesAddress == 0
}

// methodOption also reads "type", which is jQuery's name for it.
func (n node) methodOption() string {
	return n.entryTemplate("method", n.origin().named("type").methodTemplate("GET"))
}

// isAnnotatedClient tells whether the decorated method belongs to an interface, for which a library writes the requests.
func (c call) isAnnotatedClient() bool {
	return c.from.Get().Label == graph.Method && c.parentOf(c.from).Get().Label == graph.Interface
}

// annotatedRequest is the rule for @GET("path") on an interface's method.
func annotatedRequest(c call) {
	if c.isAnnotatedClient() {
		c.request(methodIn(c.name), c.arg(0).or(c.named("value")))
	}
}
