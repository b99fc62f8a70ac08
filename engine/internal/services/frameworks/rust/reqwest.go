package rust

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(reqwest) }

func reqwest() scan.Framework {
	return scan.Framework{Name: "reqwest", Kind: scan.Clients, Family: scan.Rust, Packages: []string{"reqwest"}, Calls: scan.Rules{
		"get post put patch delete head": func(c scan.Call) {
			if !strings.Contains(c.Receiver().ExternalName(), "send()") {
				scan.VerbRequest(c)
			}
		},
		"request": scan.MethodRequest,
	}}
}
