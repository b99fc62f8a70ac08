// Package agents describes the coding agents that can use the server: how each is found, where its
// files are, and what belongs in them. It writes nothing.
//
// An agent is one file that calls register.
package agents

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

// ServerName is what every agent calls the server. Some agents import each other's lists, so it
// never varies, and it has no underscore because Gemini splits tool ids at the first one.
const ServerName = "codebase-memory-mcp"

// Evidence says how well an agent's MCP path and entry are confirmed.
type Evidence string

const (
	ranClient  Evidence = "client" // by running the real client
	vendorDocs Evidence = "docs"   // by the vendor's docs, source or tracker
	peersOnly  Evidence = "peer"   // only by other installers and write-ups
)

// detection says which files show that an agent is installed. Its binaries and signs always do.
type detection int

const (
	byFolder detection = iota // its root or its config
	byConfig                  // its config, as other programs share its root
	bySigns                   // neither
)

// JSONExtras are the additions to strict JSON that people make.
type JSONExtras struct{ Comments, TrailingCommas, ByteOrderMark bool }

var strictJSON = JSONExtras{Comments: true, TrailingCommas: true, ByteOrderMark: true}

// Agent is one surface that takes the server: a CLI, an editor or an extension.
type Agent struct {
	ID       string
	Name     string
	Evidence Evidence
	// Notes holds what the user must know or do once a part is installed.
	Notes map[Part]string
	// Rejects says what the agent is known not to accept in its JSON config.
	Rejects JSONExtras
	// HookBorrower is the ID of an agent that also runs this one's hooks in a repository, and adds a timestamp to their input.
	HookBorrower string

	root location
	// homes are further roots, of other builds of the agent. Each one that exists gets the MCP entry.
	homes     []location
	detection detection
	signs     []location
	binaries  []string
	// variables adds names for locations to use. An empty result counts as unset.
	variables map[string]func(locator) string

	config  location
	dialect dialect
	// remote is the entry for a server at a URL, or empty if the agent cannot take its token from a variable.
	remote string
	// merged says that the agent loads every candidate for config, and not just the first.
	merged bool
	// serverFilter is the key, in config, of the lists "allowed" and "excluded" of server names.
	serverFilter string
	// twin is a second file that gets the entry, as some builds of the agent read only that one.
	twin location
	// profiles matches folders that each hold one more file named as config is.
	profiles location
	// former lists files where other installers put the entry, which the agent ignores or reads twice.
	former []location
	// project is relative to the repository, and projectDialect defaults to dialect.
	project        location
	projectDialect dialect
	repo           repository
	// projectSeed is what the agent would add to a project file by itself, leaving every clone with a change.
	projectSeed string
	// leftovers matches further files that the C program wrote for the agent.
	leftovers []location

	instructions instructions
	skills       location
	subagents    subagents
	hooks        hooks
}

var registry = map[string]*Agent{}

func register(a Agent) {
	if _, taken := registry[a.ID]; taken {
		panic("agents: two agents are called " + a.ID)
	}
	registry[a.ID] = &a
}

// All returns every agent, sorted by ID.
func All() []*Agent {
	return slices.SortedFunc(maps.Values(registry), func(a, b *Agent) int { return cmp.Compare(a.ID, b.ID) })
}

// Find returns the agent with this ID, else with this name or binary, or nil. Case and punctuation do not count.
func Find(name string) *Agent {
	if a := registry[strings.ToLower(name)]; a != nil {
		return a
	}
	squeeze := strings.NewReplacer("-", "", "_", "", " ", "").Replace
	matches := func(known string) bool { return strings.EqualFold(squeeze(known), squeeze(name)) }
	for _, a := range All() {
		if matches(a.ID) || matches(a.Name) || slices.ContainsFunc(a.binaries, matches) {
			return a
		}
	}
	return nil
}

// Detected reports whether the agent is installed on the host.
func (a *Agent) Detected(h Host) bool {
	signs := a.signs
	switch a.detection {
	case byFolder:
		signs = slices.Concat(signs, a.homes, []location{a.root, a.config})
	case byConfig:
		signs = slices.Concat(signs, []location{a.config})
	}
	for _, sign := range signs {
		for _, file := range (locator{Host: h, agent: a}).find(sign).all {
			if exists(file) && !h.madeByUs(file) {
				return true
			}
		}
	}
	return slices.ContainsFunc(a.binaries, func(name string) bool { return len(h.LookPath(name)) > 0 })
}

// Obstacle says which of the user's settings keeps the agent from loading the server, or is empty.
func (a *Agent) Obstacle(h Host) string {
	if a.serverFilter == "" {
		return ""
	}
	file := locator{Host: h, agent: a}.find(a.config).path
	allowed, _ := h.Setting(file, a.dialect.format, a.serverFilter, "allowed").([]any)
	excluded, _ := h.Setting(file, a.dialect.format, a.serverFilter, "excluded").([]any)
	switch {
	case slices.ContainsFunc(excluded, matchesServer):
		return a.serverFilter + ".excluded in " + file + " lists it"
	case len(allowed) > 0 && !slices.ContainsFunc(allowed, matchesServer):
		return a.serverFilter + ".allowed in " + file + " does not list it"
	default:
		return ""
	}
}

func matchesServer(item any) bool {
	pattern, _ := item.(string)
	matches, _ := path.Match(pattern, ServerName) // a malformed pattern matches nothing
	return matches
}

// Parts lists what can be installed for the agent at user scope.
func (a *Agent) Parts() (parts []Part) {
	for i, place := range []location{a.config, a.instructions.file, a.skills, a.subagents.dir, a.hooks.file} {
		if place != "" {
			parts = append(parts, AllParts()[i])
		}
	}
	return parts
}
