package index

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/suggest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/extract"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
)

// RepositoryConfig holds a repository's own extra_extensions.
const RepositoryConfig = ".codebase-memory.json"

// Extensions gives the language of the files that end in each key, whatever detection would say.
type Extensions map[string]string

// LoadExtensions reads extra_extensions from the user's configuration and then the repository's.
// What cannot be used is left out and named in the notices.
func LoadExtensions(root string, catalog *extract.Catalog) (extensions Extensions, notices []string) {
	extensions = Extensions{}
	userConfig, _ := paths.UserConfig()
	add := func(file, text string, err error) {
		listed, err := parseExtensions(text, err)
		if err != nil {
			notices = append(notices, fmt.Sprintf("%s is ignored: %v", file, err))
		}
		for _, extension := range slices.Sorted(maps.Keys(listed)) {
			if language := catalog.Named(strings.TrimSpace(listed[extension])); language != nil {
				extensions["."+strings.ToLower(strings.TrimLeft(strings.TrimSpace(extension), "*."))] = language.Name
			} else {
				notices = append(notices, unknownLanguage(file, listed[extension], catalog))
			}
		}
	}
	text, err := source.OwnSettings(userConfig)
	add(userConfig, text, err)
	text, err = source.Settings(root, RepositoryConfig)
	add(filepath.Join(root, RepositoryConfig), text, err)
	return extensions, notices
}

func parseExtensions(text string, err error) (map[string]string, error) {
	if errors.Is(err, fs.ErrNotExist) || (err == nil && strings.TrimSpace(text) == "") {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		return nil, err
	}
	var config struct {
		Extensions map[string]string `json:"extra_extensions"`
	}
	if err := json.Unmarshal(standard, &config); err != nil {
		return nil, errors.New(`extra_extensions must be an object such as {".inc": "php"}`)
	}
	return config.Extensions, nil
}

func unknownLanguage(file, name string, catalog *extract.Catalog) string {
	var names []string
	for _, language := range catalog.All() {
		names = append(names, language.Name)
	}
	notice := fmt.Sprintf("%s names the unknown language %q", file, name)
	if near := suggest.Closest(name, names); len(near) > 0 {
		return fmt.Sprintf("%s; did you mean %q?", notice, near[0])
	}
	return notice + "; `codebase-memory-mcp languages` lists them"
}

// languageOf goes by the longest extension that is listed; empty when none is.
func (e Extensions) languageOf(file string) string {
	if len(e) == 0 {
		return ""
	}
	name := strings.ToLower(path.Base(file))
	for i, letter := range name {
		if letter == '.' && e[name[i:]] != "" {
			return e[name[i:]]
		}
	}
	return ""
}

// String is the same for equal sets, as fmt sorts a map's keys.
func (e Extensions) String() string { return fmt.Sprint(map[string]string(e)) }
