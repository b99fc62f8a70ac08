package python

import "github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"

// pythonRouters is the File rule of a library whose routers are classes with a prefix, and whose routes are decorators.
func pythonRouters(library, prefixArgument string) func(*scan.Scan) {
	return func(s *scan.Scan) {
		for c := range s.NamelessCalls {
			if prefix := c.Keyword(prefixArgument); prefix.Present() && scan.StartsWith(c.OutsideBase(), []string{library}) {
				c.Prefix(c.Made(), prefix) // the repository's own subclass of a router
			}
			if decorator := c.Callee(); decorator.IsCall() && s.RuleFor(decorator) != nil && decorator.Callee().IsFrom(s.Framework) {
				// router.get(path)(view) is a decorator that is called by hand.
				s.RuleFor(decorator)(scan.Call{Node: decorator, Name: decorator.LastName(), From: c.Handler(c.Arg(0)), Line: c.Line})
			}
		}
	}
}
