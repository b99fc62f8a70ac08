package tools

import (
	"fmt"
	"slices"
)

// Profile is an allow-list of tools that a server offers.
type Profile string

// The profiles.
const (
	Default  Profile = ""
	Analysis Profile = "analysis"
	Scout    Profile = "scout"
	Context  Profile = "context"
)

const sharedInstructions = "Answers are current, and say when they are unsure. Leave `project` out for the open repository."

var instructions = map[Profile]string{
	Default: "A graph of the code; ask it before grep and file reads. " + sharedInstructions,
	Analysis: "A read-only knowledge graph of the code. Find symbols with search_graph, follow calls with trace_path, " +
		"read them with get_code_snippet, and ask the rest with query_graph. " +
		"Call check_index_coverage before claiming that something does not exist. " + sharedInstructions,
	Scout: "A read-only knowledge graph of the code, for quick look-ups: search_graph, then trace_path or get_code_snippet. " +
		"Treat what you do not find as unverified. " + sharedInstructions,
	Context: "This project's code and shared memory. Call recall first: it returns the key source, call paths and memories in one answer. " +
		"project_map gives an overview and symbols an outline. Save decisions that later work needs with remember.",
}

// ParseProfile checks a profile's name.
func ParseProfile(name string) (Profile, error) {
	if name == "default" || name == "all" {
		return Default, nil
	}
	if _, ok := instructions[Profile(name)]; !ok {
		return Default, fmt.Errorf("unknown tool profile %q; use %s, %s or %s, or leave it out for the default tools", name, Analysis, Scout, Context)
	}
	return Profile(name), nil
}

// Tools returns the profile's tools, sorted by name.
func (p Profile) Tools() []*Tool {
	return slices.DeleteFunc(All(), func(t *Tool) bool { return !slices.Contains(t.Profiles, p) })
}

// Instructions tell a model how to use the profile's tools together.
func (p Profile) Instructions() string { return instructions[p] }
