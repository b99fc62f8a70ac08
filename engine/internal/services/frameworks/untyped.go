package frameworks

import (
	"slices"
	"strings"
)

// isOnUntypedClient tells whether a call's receiver is of unknown type and may be a library's client, and whether that is sure.
func (c call) isOnUntypedClient(library *Framework) (fits, surely bool) {
	if library.Receivers == "" && library.Unmistakable == "" || !c.receiver().exists() {
		return false, false
	}
	surely = slices.Contains(strings.Fields(library.Unmistakable), c.name)
	if !surely && !endsInAny(strings.ToLower(c.receiver().rootName()), library.Receivers) || !c.receiver().isUntyped() {
		return false, false
	}
	return true, surely || c.imports(library.Packages...) && (library.Kind == Messages || strings.HasSuffix(c.receiver().rootName(), library.Name))
}

// rootName is the name of the variable that a client is reached through: socket in socket.current.to(room).
func (n node) rootName() string {
	for range maxSteps {
		name := n.site.File.BaseName(n.site.ID)
		if !slices.Contains([]string{"current", "value", "broadcast", "volatile", "to", "in", "of", "sockets"}, name) || !n.receiver().exists() {
			return name
		}
		n = n.receiver()
	}
	return ""
}

// isUntyped also holds for what comes out of a hook or a container, which give back whatever was put in.
func (n node) isUntyped() bool {
	return !n.Known(n.site) || startsWith(n.external(), []string{"react", "vue", "react-redux"})
}
