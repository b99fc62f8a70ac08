package javascript

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

func init() { scan.Register(nestCQRS) }

func nestCQRS() scan.Framework {
	const bus = "cqrs"
	handles := func(method string) func(scan.Call) {
		return func(c scan.Call) {
			for _, arg := range c.Positional() {
				message, isKnown := arg.Class()
				if handler, ok := c.FirstMethod(c.From, method); ok && isKnown {
					c.Handles(handler, scan.TypeKey(bus, message), bus)
				}
			}
		}
	}
	sends := func(c scan.Call) {
		for _, message := range c.Arg(0).Each() {
			if class, ok := message.ClassOrElement(); ok {
				c.Dispatches(scan.TypeKey(bus, class))
			}
		}
	}
	return scan.Framework{
		Name: "NestJS CQRS", Kind: scan.Dispatch, Family: scan.JavaScript, Packages: []string{"@nestjs/cqrs"},
		Decorators: scan.Rules{"CommandHandler QueryHandler": handles("execute"), "EventsHandler": handles("handle")},
		Calls: scan.Rules{"execute publish publishAll": sends, "ofType": func(c scan.Call) {
			for _, arg := range c.Positional() {
				if event, ok := arg.Class(); ok {
					c.Handles(c.From, scan.TypeKey(bus, event), bus)
				}
			}
		}},
		File: func(s *scan.Scan) {
			for c := range s.CallsNamed("apply") {
				if aggregate, ok := c.Receiver().Class(); ok && s.Extends(aggregate, "cqrs.AggregateRoot") {
					sends(c)
				}
			}
		},
	}
}
