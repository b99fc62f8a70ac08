package frameworks

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

func init() { register(netHTTPClient, resty) }

func netHTTPClient() Framework {
	packages := []string{"net/http", "github.com/hashicorp/go-retryablehttp", "go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"}
	return Framework{Name: "net/http", Kind: Clients, Family: goFamily, Packages: packages, Calls: rules{
		"Get Post PostForm Head": func(c call) {
			// Headers and query values have a Get too.
			if on := c.receiver().external(); strings.HasSuffix(on, "otelhttp") {
				c.request(methodIn(c.name), c.arg(1))
			} else if endsInAny(on, "http Client Client()") {
				verbRequest(c)
			}
		},
		"NewRequest NewRequestWithContext": func(c call) { c.request(c.arg(-3).methodTemplate(graph.AnyMethod), c.arg(-2)) },
	}}
}

func resty() Framework {
	return Framework{Name: "Resty", Kind: Clients, Family: goFamily, Packages: []string{"github.com/go-resty/resty", "resty.dev"}, Calls: rules{
		"Get Post Put Patch Delete Head": func(c call) {
			if !strings.HasSuffix(c.receiver().external(), "Header()") {
				verbRequest(c)
			}
		},
		"Execute": methodRequest,
	}}
}
