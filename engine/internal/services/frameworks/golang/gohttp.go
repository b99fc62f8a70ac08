package golang

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(netHTTPClient, resty) }

func netHTTPClient() scan.Framework {
	packages := []string{"net/http", "github.com/hashicorp/go-retryablehttp", "go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"}
	return scan.Framework{Name: "net/http", Kind: scan.Clients, Family: scan.Go, Packages: packages, Calls: scan.Rules{
		"Get Post PostForm Head": func(c scan.Call) {
			// Headers and query values have a Get too.
			if on := c.Receiver().ExternalName(); strings.HasSuffix(on, "otelhttp") {
				c.Request(scan.MethodIn(c.Name), c.Arg(1))
			} else if scan.EndsInAny(on, "http Client Client()") {
				scan.VerbRequest(c)
			}
		},
		"NewRequest NewRequestWithContext": func(c scan.Call) { c.Request(c.Arg(-3).MethodTemplate(graph.AnyMethod), c.Arg(-2)) },
	}}
}

func resty() scan.Framework {
	return scan.Framework{Name: "Resty", Kind: scan.Clients, Family: scan.Go, Packages: []string{"github.com/go-resty/resty", "resty.dev"}, Calls: scan.Rules{
		"Get Post Put Patch Delete Head": func(c scan.Call) {
			if !strings.HasSuffix(c.Receiver().ExternalName(), "Header()") {
				scan.VerbRequest(c)
			}
		},
		"Execute": scan.MethodRequest,
	}}
}
