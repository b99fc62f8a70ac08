package frameworks

// pythonRouters is the File rule of a library whose routers are classes with a prefix, and whose routes are decorators.
func pythonRouters(library, prefixArgument string) func(*scan) {
	return func(s *scan) {
		for c := range s.namelessCalls {
			if prefix := c.named(prefixArgument); prefix.exists() && startsWith(c.outsideBase(), []string{library}) {
				c.prefix(c.made(), prefix) // the repository's own subclass of a router
			}
			if decorator := c.callee(); decorator.isCall() && s.ruleFor(decorator) != nil && decorator.callee().isFrom(s.framework) {
				// router.get(path)(view) is a decorator that is called by hand.
				s.ruleFor(decorator)(call{node: decorator, name: decorator.lastName(), from: c.handler(c.arg(0)), line: c.line})
			}
		}
	}
}
