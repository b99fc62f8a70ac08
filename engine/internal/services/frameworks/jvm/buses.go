package jvm

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

func init() { scan.Register(jvmBuses) }

// jvmBuses all give a message to the annotated methods that take its type.
func jvmBuses() scan.Framework {
	const bus = "jvm event"
	return scan.Framework{
		Name: "Spring events, Guava, EventBus and Axon", Kind: scan.Dispatch, Family: scan.JVM,
		Packages: []string{
			"org.springframework.context", "org.springframework.transaction.event", "org.springframework.modulith",
			"com.google.common.eventbus", "org.greenrobot.eventbus", "org.axonframework",
		},
		Calls: scan.Rules{"publishEvent post postSticky send sendAndWait query apply publish": func(c scan.Call) { c.DispatchesType(bus, c.Arg(0)) }},
		Decorators: scan.Rules{
			"EventListener TransactionalEventListener ApplicationModuleListener Subscribe CommandHandler QueryHandler EventHandler EventSourcingHandler": func(c scan.Call) {
				events := c.Keyword("value", "classes").Or(c.Arg(0), c.ParameterType(c.From, 0))
				for _, event := range events.Each() {
					class, ok := event.Class()
					if ok && (c.Decorator(c.From, "Async").Present() || c.Name == "ApplicationModuleListener") {
						c.HandlesLater(c.From, scan.TypeKey(bus, class), "event")
					} else if ok {
						c.Handles(c.From, scan.TypeKey(bus, class), "event")
					}
				}
			},
		},
		File: func(s *scan.Scan) {
			for class := range s.Classes {
				for _, base := range s.BasesOf(class) {
					if base.HolderName() != "ApplicationListener" || !s.ImportsAny("org.springframework.context") {
						continue
					}
					event, isKnown := base.FirstTypeArgument().Class()
					if method, ok := s.FirstMethod(class, "onApplicationEvent"); ok && isKnown {
						s.Handles(method, scan.TypeKey(bus, event), "event")
					}
				}
			}
			for c := range s.CallsNamed("registerEvent") {
				if aggregate, ok := s.ClassAround(c.From); ok && s.Extends(aggregate, "AbstractAggregateRoot") {
					c.DispatchesType(bus, c.Arg(0))
				}
			}
		},
	}
}
