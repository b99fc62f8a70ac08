package php

import (
	"path"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/services/scan"
)

func init() { scan.Register(wordPress) }

func wordPress() scan.Framework {
	return scan.Framework{Name: "WordPress hooks", Kind: scan.Dispatch, Family: scan.PHP, File: func(s *scan.Scan) {
		for c := range s.CallsNamed("add_action", "add_filter", "add_shortcode", "register_activation_hook", "register_deactivation_hook", "register_uninstall_hook") {
			if callback, ok := callable(c, c.Arg(1)); ok && isWordPress(c) {
				c.Reaches(callback, graph.CallReference, c.Name)
				if hook := c.Arg(0).Literal(); hook != "" && c.Name != "add_shortcode" {
					s.Handles(callback, "hook "+hook, "hook")
				}
			}
		}
		for c := range s.CallsNamed("do_action", "do_action_ref_array", "apply_filters", "apply_filters_ref_array") {
			if isWordPress(c) {
				c.Dispatches("hook " + c.Arg(0).Literal())
			}
		}
	}}
}

// isWordPress holds for a global function that is from outside, or from a copy of WordPress in the repository.
func isWordPress(c scan.Call) bool {
	if fn, isOwn := c.Callee().Function(); isOwn {
		return path.Base(fn.File.Path) == "plugin.php"
	}
	return !c.Receiver().Present() || c.Receiver().Is(facts.Namespace)
}

// callable reads the ways in which PHP names one: 'name', 'Space\name', 'Class::name' and [$object, 'name'].
func callable(c scan.Call, value scan.Node) (facts.Symbol, bool) {
	if pair := value.Origin(); pair.Is(facts.List) {
		class, ok := pair.Arg(0).Class()
		if pair.Arg(0).HolderName() == "__CLASS__" {
			class, ok = c.ClassAround(c.From)
		} else if name := pair.Arg(0).Literal(); name != "" {
			class, ok = soleDefinition(value.Scan, name, graph.Class)
		}
		if !ok {
			return class, false
		}
		return value.FirstMethod(class, pair.Arg(1).Literal())
	}
	name := value.Text()
	if owner, method, isMember := strings.Cut(name, "::"); isMember {
		if class, ok := soleDefinition(value.Scan, owner, graph.Class); ok {
			return value.FirstMethod(class, method)
		}
		return facts.Symbol{}, false
	}
	return soleDefinition(value.Scan, name, graph.Function)
}

// soleDefinition prefers one in the same file, and fails where several others have the name.
func soleDefinition(s *scan.Scan, name string, label graph.Label) (facts.Symbol, bool) {
	found := slices.DeleteFunc(s.Defined(name[strings.LastIndexByte(name, '\\')+1:]), func(d facts.Symbol) bool {
		return d.Get().Label != label || d.File.Family != scan.PHP
	})
	if at := slices.IndexFunc(found, func(d facts.Symbol) bool { return d.File.Path == s.File.Path }); at >= 0 {
		return found[at], true
	}
	if len(found) != 1 {
		return facts.Symbol{}, false
	}
	return found[0], true
}
