package frameworks

import "strings"

// NestJS's microservices send by pattern, over whichever broker they are set up with.
func init() {
	registerBroker("NestJS microservices", func() []library {
		const transport = "nestjs"
		return []library{{
			family: script, packages: "@nestjs/microservices",
			calls: rules{"send emit": func(c call) {
				if strings.Contains(c.receiver().external(), "Client") {
					sends(transport, at(0, "cmd"))(c)
				}
			}},
			decorators: rules{"MessagePattern EventPattern": listens(transport, at(0, "cmd"))},
		}}
	})
}
