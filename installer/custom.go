package installer

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// customFile is an agent that the registry lacks.
type customFile struct {
	File string `json:"file"`
	// Key leads to the map or list of servers, with dots between its steps and \. for a dot within one.
	Key string `json:"key"`
	// Format is empty where the file's extension tells it.
	Format agents.Format `json:"format,omitempty"`
}

var formatsByExtension = map[string]agents.Format{
	".json": agents.JSON, ".jsonc": agents.JSON, ".json5": agents.JSON5, ".toml": agents.TOML, ".yaml": agents.YAML, ".yml": agents.YAML,
}

func (f customFile) format() agents.Format {
	if f.Format != "" {
		return formatsByExtension["."+strings.ToLower(string(f.Format))]
	}
	return formatsByExtension[strings.ToLower(filepath.Ext(f.File))]
}

func (f customFile) validate() error {
	switch {
	case f.File == "" || f.Key == "":
		return errors.New("an agent of your own needs both a file and a key, such as mcpServers")
	case slices.Contains(f.steps(), ""):
		return fmt.Errorf("the key %q has an empty step", f.Key)
	case f.format() == "":
		return fmt.Errorf("the format of %q is not known; give json, json5, toml or yaml as its format", f.File)
	default:
		return nil
	}
}

func (f customFile) steps() []string {
	const dot = "\x00"
	steps := strings.Split(strings.ReplaceAll(strings.TrimSuffix(f.Key, "."+program), `\.`, dot), ".")
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(step, dot, ".")
	}
	return steps
}

func (f customFile) target() target { return target{ID: f.File, Custom: &f} }

func (f customFile) agent(h agents.Host, project string) *agents.Agent {
	h.WorkDir = cmp.Or(project, h.WorkDir)
	path, key := h.Abs(f.File), f.steps()
	// Editors keep settings such as amp.mcpServers under one key with a dot in it.
	if whole := strings.Join(key, "."); h.Setting(path, f.format(), whole) != nil {
		key = []string{whole}
	}
	return agents.Custom(f.File, path, f.format(), key)
}

// customTarget spells the file so that every later run finds it: in full, or from the repository's root.
func (in *Installer) customTarget(o Options, project string) (target, error) {
	f := customFile{File: in.host.Abs(o.File), Key: o.Key, Format: agents.Format(o.Format)}
	if o.File == "" {
		return target{}, errors.New("--key and --format need --file")
	}
	if project != "" {
		f.File = filepath.Join(realPath(filepath.Dir(f.File)), filepath.Base(f.File))
		if err := checkInside(project, f.File); err != nil {
			return target{}, fmt.Errorf("%s: %w", o.File, err)
		}
		f.File = relativeTo(project, f.File)
	}
	return f.target(), nil
}
