package javascript

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

// NestJS's microservices send by pattern, over whichever broker they are set up with.
func init() {
	scan.RegisterBroker("NestJS microservices", func() []scan.Library {
		const transport = "nestjs"
		return []scan.Library{{
			Family: scan.JavaScript, Packages: "@nestjs/microservices",
			Calls: scan.Rules{"send emit": func(c scan.Call) {
				if strings.Contains(c.Receiver().ExternalName(), "Client") {
					scan.Sends(transport, scan.At(0, "cmd"))(c)
				}
			}},
			Decorators: scan.Rules{"MessagePattern EventPattern": scan.Listens(transport, scan.At(0, "cmd"))},
		}}
	})
}
