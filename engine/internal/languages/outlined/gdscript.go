package outlined

import (
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

var _ = declare(func() *language {
	return &language{
		Name: "gdscript", Title: "GDScript",
		Extensions: ".gd", Claims: unless(".gd", "Declare", "#W ", "#Y "),
		Comments: hashComments, Strings: pythonStrings, Blocks: indented, Annotations: true, Modifiers: "static export onready", BareMembers: true,
		Reserved: "if elif else for while match return and or not in func await", Calls: parentheses, Self: "self", Super: "super", New: "new", Constructor: "_init",
		Modules: modules{Locate: locateGodotResource, Unimported: true},
		Forms: `
			Class/open/whole   [[ extends [[ BASE:STRING || BASE ]] NL ]]? class_name NAME [[ , STRING ]]? [[ NL extends [[ BASE:STRING || BASE ]] ]]?
			Import/opens       extends [[ NAME:STRING || NAME ]]
			Import/defines     const|var ALIAS :? = preload|load ( NAME:STRING ) $
			Import/anywhere    preload|load ( NAME:STRING
			Function           func|signal NAME
			Class              class NAME [[ extends BASE:PATH ]]?
			Enum               enum NAME?
			Field/item/in:Enum NAME
			Variable           [[ export (..)? ]]? var|const NAME
			Local              for NAME
		`,
	}
})

// locateGodotResource finds a path from the folder of the project, which Godot writes as res://.
func locateGodotResource(env facts.Env, from, spec string) string {
	return extract.SearchPath{}.Find(env, from, strings.TrimPrefix(spec, "res://"))
}
