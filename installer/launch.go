package installer

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

const profileFlag = "--tool-profile"

var toolProfiles = []string{"analysis", "scout", "context"}

// Launch holds the choices that shape the saved entry. A nil field was not chosen, and an empty one
// goes back to the default.
type Launch struct {
	// Command, Via and URL exclude each other.
	Command *string `json:"command,omitzero"`
	Via     *string `json:"via,omitzero"`
	// Version is the release that Via pins.
	Version     *string           `json:"version,omitzero"`
	URL         *string           `json:"url,omitzero"`
	Args        []string          `json:"args,omitzero"`
	Env         map[string]string `json:"env,omitzero"`
	ToolProfile *string           `json:"tool_profile,omitzero"`
}

func text(field *string) string {
	if field == nil {
		return ""
	}
	return *field
}

// choosesProgram reports whether the user said what the entry is to start.
func (l Launch) choosesProgram() bool { return text(l.Command)+text(l.Via)+text(l.URL) != "" }

// over is base with l's choices in place of its own.
func (l Launch) over(base Launch) Launch {
	if text(base.Command) != "" && (l.choosesProgram() || l.Command != nil) && text(l.Command) != text(base.Command) {
		base.Args = nil // they were for the other program
	}
	if l.choosesProgram() {
		base.Command, base.Via, base.URL = nil, nil, nil
	}
	base.Command, base.Via, base.URL = cmp.Or(l.Command, base.Command), cmp.Or(l.Via, base.Via), cmp.Or(l.URL, base.URL)
	base.Version, base.ToolProfile = cmp.Or(l.Version, base.Version), cmp.Or(l.ToolProfile, base.ToolProfile)
	if l.Args != nil {
		base.Args = l.Args
	}
	if l.Env != nil {
		base.Env = l.Env
	}
	return base
}

// withoutDefaults drops the choices that only ask for the default.
func (l Launch) withoutDefaults() Launch {
	if text(l.Via) == "" {
		l.Version = nil
	}
	for _, field := range []**string{&l.Command, &l.Via, &l.Version, &l.URL, &l.ToolProfile} {
		if text(*field) == "" {
			*field = nil
		}
	}
	if len(l.Args) == 0 {
		l.Args = nil
	}
	if len(l.Env) == 0 {
		l.Env = nil
	}
	return l
}

func (l Launch) validate() error {
	programs := slices.DeleteFunc([]string{text(l.Command), text(l.Via), text(l.URL)}, func(s string) bool { return s == "" })
	switch via, version, profile := text(l.Via), text(l.Version), text(l.ToolProfile); {
	case len(programs) > 1:
		return errors.New("command, via and url exclude each other; choose one")
	case via != "" && via != string(npx) && via != string(uvx):
		return fmt.Errorf("unknown launcher %q; use npx or uvx", via)
	case version != "" && !regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`).MatchString(version):
		return fmt.Errorf("%q is not a release such as 1.2.3", version)
	case profile != "" && !slices.Contains(toolProfiles, profile):
		return fmt.Errorf("unknown tool profile %q; use %s", profile, strings.Join(toolProfiles, ", "))
	case text(l.URL) != "" && len(l.Args)+len(l.Env)+len(profile) > 0:
		return errors.New("a server at a URL takes no arguments, variables or tool profile from here")
	}
	if err := checkURL(text(l.URL)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		if !regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString(name) {
			return fmt.Errorf("%q is not the name of a variable", name)
		}
	}
	for _, word := range l.words() {
		if !utf8.ValidString(word) || strings.Contains(word, "\x00") {
			return fmt.Errorf("%q is not text that a config can hold", word)
		}
	}
	return nil
}

func checkURL(address string) error {
	parsed, err := url.Parse(address)
	switch {
	case address == "":
		return nil
	case err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https"):
		return errors.New("the URL must start with http:// or https:// and name a host")
	case parsed.User != nil:
		return errors.New("the URL must hold no password; agents read the token from " + agents.TokenVariable)
	default:
		return nil
	}
}

// words lists the texts that the user chose.
func (l Launch) words() []string {
	return slices.Concat([]string{text(l.Command)}, l.Args, slices.Sorted(maps.Values(l.Env)))
}

// setup spells the choices out. binary starts this program where nothing else was chosen.
func (l Launch) setup(binary string, engine Engine) agents.Setup {
	s := agents.Setup{Env: l.Env, URL: text(l.URL), Profile: text(l.ToolProfile), Tools: engine.Tools}
	version := cmp.Or(text(l.Version), pinnedVersion(engine.Version))
	// Hooks never wait for a download: they stay silent until the server's start has filled the cache.
	switch command := text(l.Command); {
	case text(l.Via) == string(npx):
		s.Server, s.Program = []string{"npx", "-y", npmPackage + "@" + version}, []string{"npx", "--offline", "-y", npmPackage + "@" + version}
	case text(l.Via) == string(uvx):
		s.Server, s.Program = []string{"uvx", pypiPackage + "@" + version}, []string{"uvx", "--offline", pypiPackage + "@" + version}
	case namesProgram(command):
		s.Server, s.Program = []string{command}, []string{command}
	default:
		s.Server, s.Program = []string{cmp.Or(command, binary)}, []string{binary}
	}
	s.Server = append(s.Server, l.Args...)
	if s.Profile != "" {
		s.Server = append(s.Server, profileFlag, s.Profile)
	}
	return s
}

// unreleased stands for the version of a build that no registry has.
const unreleased = "0.0.0-dev"

func pinnedVersion(version string) string {
	version, _, _ = strings.Cut(version, "+")
	if (Launch{Version: &version}).validate() != nil || version == "" {
		return unreleased
	}
	return version
}

// parseVia reads the value of --via, which may name the release: npx@1.2.3.
func (l Launch) parseVia(ownVersion string) Launch {
	via, version, _ := strings.Cut(strings.ToLower(text(l.Via)), "@")
	if via != "" {
		l.Via, l.Version = &via, new(cmp.Or(strings.TrimPrefix(version, "v"), pinnedVersion(ownVersion)))
	}
	return l
}
