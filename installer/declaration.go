package installer

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

const (
	projectSetupName = ".codebase-memory-setup.json"
	maxSetupBytes    = 1 << 20
)

var schemaURL = "https://raw.githubusercontent.com/" + strings.TrimPrefix(modulePath, "github.com/") + "/HEAD/installer/setup.schema.json"

// declaration is a set-up file: the user's, or a repository's. setup.schema.json describes it.
type declaration struct {
	Schema string `json:"$schema,omitempty"`
	// Clients is nil if the file leaves the choice of agents open.
	Clients []string `json:"clients,omitzero"`
	shape
	Agents map[string]shape `json:"agents,omitempty"`
	Files  []customFile     `json:"files,omitempty"`
	// ModifyPath and Dir are for the user's file alone.
	ModifyPath *bool  `json:"modify_path,omitzero"`
	Dir        string `json:"dir,omitempty"`

	path   string
	exists bool
}

// shape is what an agent gets.
type shape struct {
	With []agents.Part `json:"with,omitzero"`
	Launch
}

func (s shape) over(base shape) shape {
	if s.With != nil {
		base.With = s.With
	}
	base.Launch = s.Launch.over(base.Launch)
	return base
}

func (s shape) isZero() bool { return encodeValue(s) == "{}" }

func (d *declaration) shapeOf(id string) shape { return d.Agents[id].over(d.shape) }

// targets lists the agents that the file names.
func (d *declaration) targets() (named []target) {
	for _, id := range d.Clients {
		named = append(named, target{ID: id})
	}
	for _, file := range d.Files {
		named = append(named, file.target())
	}
	return named
}

func (in *Installer) userSetupPath() string {
	return filepath.Join(in.host.ConfigHome(), program, "setup.json")
}

// loadDeclaration reads the set-up file of a repository, or without one the user's.
func (in *Installer) loadDeclaration(project string) (*declaration, error) {
	d := &declaration{path: in.userSetupPath()}
	if project != "" {
		d.path = filepath.Join(project, projectSetupName)
		if err := checkInside(project, d.path); err != nil {
			return nil, fmt.Errorf("%s: %w", d.path, err)
		}
	}
	if err := d.read(project != ""); err != nil {
		return nil, fmt.Errorf("%s: %w; nothing was changed", d.path, err)
	}
	for i, f := range d.Files {
		if project == "" {
			d.Files[i].File = in.host.Abs(f.File)
		}
	}
	return d, nil
}

func (d *declaration) read(isProject bool) error {
	file, err := readFile(d.path)
	if err != nil || !file.exists {
		return err
	}
	if len(file.data) > maxSetupBytes {
		return errors.New("it is larger than 1 MiB")
	}
	document, err := edit.Parse(edit.JSON, file.data, edit.Traces{})
	if err != nil {
		return err
	}
	if key, line := document.RepeatedKey(); line > 0 {
		return fmt.Errorf("line %d: the key %q stands twice", line, key)
	}
	d.exists = true
	r := &setupReader{document: document, isProject: isProject}
	if root, _ := document.Get(nil); root != nil {
		r.members(nil, r.topLevel(d))
	}
	return r.err
}

// setupReader reads a set-up file, and keeps its first fault with the line.
type setupReader struct {
	document  *edit.Document
	isProject bool
	err       error
}

// keyReaders holds, for each key that an object may have, what reads its value.
type keyReaders map[string]func(at edit.Path)

func (r *setupReader) check(at edit.Path, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("line %d: %w", r.document.Line(at), err)
	}
}

func valueAs[T any](r *setupReader, at edit.Path, kind string) T {
	value, _ := r.document.Get(at)
	typed, ok := value.(T)
	if !ok {
		r.check(at, fmt.Errorf("%q must be %s", at.String(), kind))
	}
	return typed
}

func (r *setupReader) text(at edit.Path) string { return valueAs[string](r, at, "a string") }

func (r *setupReader) keys(at edit.Path) []string {
	return sortedKeys(valueAs[map[string]any](r, at, "an object"))
}

func (r *setupReader) members(at edit.Path, readers keyReaders) {
	for _, key := range r.keys(at) {
		if read := readers[key]; read != nil {
			read(at.To(key))
		} else {
			r.check(at.To(key), fmt.Errorf("unknown key %q%s", key, suggestion(key, sortedNames(readers))))
		}
	}
}

// readList gives an empty list, and not nil, for [].
func readList[T any](r *setupReader, at edit.Path, read func(edit.Path) T) []T {
	list := []T{}
	for i := range valueAs[[]any](r, at, "a list") {
		list = append(list, read(at.To(i)))
	}
	return list
}

func (r *setupReader) topLevel(d *declaration) keyReaders {
	readers := r.shapeKeys(&d.shape)
	readers["$schema"] = func(at edit.Path) { d.Schema = r.text(at) }
	readers["clients"] = func(at edit.Path) {
		d.Clients = readList(r, at, func(at edit.Path) string { return r.agentID(at, r.text(at)) })
	}
	readers["files"] = func(at edit.Path) { d.Files = readList(r, at, r.customFile) }
	readers["agents"] = func(at edit.Path) {
		d.Agents = map[string]shape{}
		for _, name := range r.keys(at) {
			var own shape
			r.members(at.To(name), r.shapeKeys(&own))
			d.Agents[r.agentID(at.To(name), name)] = own
		}
	}
	readers["modify_path"] = r.forUser(func(at edit.Path) { d.ModifyPath = new(valueAs[bool](r, at, "true or false")) })
	readers["dir"] = r.forUser(func(at edit.Path) { d.Dir = r.text(at) })
	return readers
}

func (r *setupReader) forUser(read func(edit.Path)) func(edit.Path) {
	if !r.isProject {
		return read
	}
	return func(at edit.Path) {
		r.check(at, fmt.Errorf("%q belongs in the user's set-up file, not in a repository's", at.String()))
	}
}

func (r *setupReader) shapeKeys(s *shape) keyReaders {
	readers := keyReaders{
		"with": func(at edit.Path) {
			var err error
			s.With, err = parseParts(readList(r, at, r.text))
			r.check(at, err)
		},
		"args": func(at edit.Path) { s.Args = readList(r, at, r.text) },
		"env": func(at edit.Path) {
			s.Env = map[string]string{}
			for _, name := range r.keys(at) {
				s.Env[name] = r.text(at.To(name))
			}
		},
	}
	for key, field := range map[string]**string{"command": &s.Command, "via": &s.Via, "version": &s.Version, "url": &s.URL, "tool_profile": &s.ToolProfile} {
		readers[key] = func(at edit.Path) { *field = new(r.text(at)) }
	}
	for key, read := range readers {
		readers[key] = func(at edit.Path) {
			read(at)
			r.check(at, s.validate())
		}
	}
	return readers
}

func (r *setupReader) agentID(at edit.Path, name string) string {
	a, err := findAgent(name)
	if err != nil {
		r.check(at, err)
		return ""
	}
	if r.isProject && !a.HasProjectScope() {
		r.check(at, fmt.Errorf("%s reads no project file", a.Name))
	}
	return a.ID
}

func (r *setupReader) customFile(at edit.Path) (f customFile) {
	r.members(at, keyReaders{
		"file":   func(at edit.Path) { f.File = r.text(at) },
		"key":    func(at edit.Path) { f.Key = r.text(at) },
		"format": func(at edit.Path) { f.Format = agents.Format(r.text(at)) },
	})
	r.check(at, f.validate())
	if r.isProject && (!isOwnPath(f.File) || strings.HasPrefix(f.File, "~")) {
		r.check(at, fmt.Errorf("%q is not a path within the repository", f.File))
	}
	if !r.isProject && !isAbsolute(f.File) && !strings.HasPrefix(f.File, "~") {
		r.check(at, fmt.Errorf("%q must be an absolute path, or start with ~/", f.File))
	}
	return f
}

// choose takes in the agents that a command names.
func (d *declaration) choose(named []target) {
	for _, t := range named {
		switch {
		case t.Custom != nil:
			d.Files = append(slices.DeleteFunc(d.Files, func(f customFile) bool { return f.target().ID == t.ID }), *t.Custom)
		case !slices.Contains(d.Clients, t.ID):
			d.Clients = append(d.Clients, t.ID)
			slices.Sort(d.Clients)
		}
	}
	if d.Clients == nil {
		d.Clients = []string{}
	}
}

func (d *declaration) drop(id string) {
	d.Clients = slices.DeleteFunc(d.Clients, func(other string) bool { return other == id })
	d.Files = slices.DeleteFunc(d.Files, func(f customFile) bool { return f.target().ID == id })
	delete(d.Agents, id)
}

// The repository's set-up file is an item like any other, with a kind, a part and an owner of its own.
const (
	setupKind  agents.Kind = "setup"
	setupPart  agents.Part = "setup"
	setupOwner string      = "setup"
)

// setupKeys is the order in which a new file has its keys.
var setupKeys = []string{"$schema", "clients", "with", "command", "via", "version", "url", "args", "env", "tool_profile", "agents", "files"}

func (d *declaration) item() agents.Item {
	saved := *d
	if !d.exists {
		saved.Schema = cmp.Or(d.Schema, schemaURL)
	}
	return agents.Item{Part: setupPart, Kind: setupKind, File: d.path, Format: agents.JSON, Value: encodeValue(saved)}
}

// settleDeclaration saves the choices, and touches only the keys whose meaning they change.
func (e *editor) settleDeclaration() error {
	if e.unwanted {
		e.job.keep("this installer did not write it; delete it unless the next install is to follow it")
		return e.undoChanges(nil)
	}
	var stated declaration
	reader := &setupReader{document: e.document, isProject: true}
	if e.root() != nil {
		reader.members(nil, reader.topLevel(&stated))
	}
	before := decodeValue(encodeValue(stated))
	for _, key := range slices.Backward(setupKeys) {
		wanted, isWanted := edit.Lookup(e.value(), edit.Keys(key))
		var err error
		switch current, _ := edit.Lookup(before, edit.Keys(key)); {
		case edit.Same(current, wanted):
		case isWanted:
			err = e.setField(nil, wanted, key)
		default:
			err = e.document.Delete(edit.Keys(key))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
