// Package deploy has the signals that the languages of infrastructure share. Each comes from the open definition.
package deploy

import (
	"strings"
	"unicode"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/graph"
)

// Declare makes the definition known by a key.
func Declare(b *extract.Builder, key string, props *graph.PropsWriter) {
	b.Signal(graph.ResourceSignal, key, 0, props.Text("role", graph.Declares).Done())
}

// Refer asks for an edge to what has a key or, for CONFIGURES, from it.
func Refer(b *extract.Builder, edge graph.EdgeType, key string, line int, props *graph.PropsWriter) {
	b.Signal(graph.ResourceSignal, key, line, props.Text("role", graph.Uses).Text("edge", edge.String()).Done())
}

// DockerfileKey is that of what a Dockerfile builds, by its path.
func DockerfileKey(path string) string { return "dockerfile " + path }

// ImageKey is that of what a Dockerfile builds, by the name of its folder.
func ImageKey(name string) string { return "image " + name }

// UsesImage records a dependency on an image, and returns its name without the tag; "" if that is not constant.
func UsesImage(b *extract.Builder, image string, line int) string {
	name, version, _ := strings.Cut(image, "@")
	if colon := strings.LastIndexByte(name, ':'); colon > strings.LastIndexByte(name, '/') {
		name, version = name[:colon], name[colon+1:]
	}
	if name == "" || name == "scratch" || strings.ContainsAny(name, "$({ ") {
		return ""
	}
	// Not Builder.Dependency: an image called redis says nothing of what the code imports.
	b.Signal(graph.DependencySignal, name, line, graph.NewProps().Text("source", "docker").Text("version", version).Done())
	return name
}

// IsVariable tells whether a name can be that of an environment variable.
func IsVariable(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool { return c != '_' && c != '.' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// SetsVariable records that an environment variable is given a value.
func SetsVariable(b *extract.Builder, name string, line int) {
	if IsVariable(name) {
		b.Signal(graph.EnvironmentSignal, name, line, graph.NewProps().Text("role", graph.Serves).Done())
	}
}

// ReadsVariable records a read of an environment variable that is spelt as no call, which framework rules would see.
func ReadsVariable(b *extract.Builder, name string, line int) {
	if !IsVariable(name) {
		return
	}
	props := graph.NewProps().Text("role", graph.Uses)
	if b.Marked(graph.Test) {
		props.Bool("test", true)
	}
	b.Signal(graph.EnvironmentSignal, name, line, props.Done())
}
