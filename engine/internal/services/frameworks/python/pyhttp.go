package python

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() {
	scan.Register(pythonClient("requests"), pythonClient("httpx"), pythonClient("aiohttp"), urllib)
}

func pythonClient(name string) func() scan.Framework {
	return func() scan.Framework {
		framework := scan.Framework{Name: name, Kind: scan.Clients, Family: scan.Python, Packages: []string{name}, Calls: scan.Rules{
			"get post put patch delete head options": func(c scan.Call) {
				// What a reply holds has a get too.
				if on := c.Receiver().ExternalName(); on == "" || on == name || isSession(on) {
					scan.VerbRequest(c)
				}
			},
			"request stream": scan.MethodRequest,
		}}
		if name == "requests" {
			framework.Receivers = "session client http"
		}
		return framework
	}
}

func isSession(name string) bool {
	for _, suffix := range []string{"()", ".__enter__", ".__aenter__", "()"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return strings.HasSuffix(name, "ession") || strings.HasSuffix(name, "Client")
}

func urllib() scan.Framework {
	open := func(c scan.Call) {
		method, address := "GET", c.Arg(0).Or(c.Keyword("url"))
		if c.Arg(1).Or(c.Keyword("data")).Present() {
			method = "POST"
		}
		if address.Origin().LastName() != "Request" {
			c.Request(c.Keyword("method").MethodTemplate(method), address)
		}
	}
	return scan.Framework{Name: "urllib", Kind: scan.Clients, Family: scan.Python, Packages: []string{"urllib.request"}, Calls: scan.Rules{"urlopen Request": open}}
}
