package installer

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// planDescription is the output of --plan and --json.
type planDescription struct {
	// OK says that the exit code is 0, Changed that the files differed, and Applied that the run was no preview.
	OK      bool   `json:"ok"`
	Changed bool   `json:"changed"`
	Applied bool   `json:"applied"`
	Scope   string `json:"scope"`
	Command string `json:"command"`
	// PlaceBinary and UserPath are empty if the binary, or the user's PATH on Windows, stays as it is.
	PlaceBinary string            `json:"place_binary,omitempty"`
	UserPath    string            `json:"user_path,omitempty"`
	Agents      []string          `json:"agents"`
	Files       []fileDescription `json:"files"`
	NewlyFound  []string          `json:"newly_found,omitempty"`
	Notes       []string          `json:"notes,omitempty"`
	Errors      []string          `json:"errors,omitempty"`
}

type fileDescription struct {
	Path   string        `json:"path"`
	Action action        `json:"action"`
	Agents []string      `json:"agents"`
	Parts  []agents.Part `json:"parts"`
	Kept   []string      `json:"kept,omitempty"`
	Diff   string        `json:"diff,omitempty"`
	Error  string        `json:"error,omitempty"`
}

func (p *plan) describe(jobs []*fileJob, o Options) planDescription {
	d := planDescription{
		Changed: p.changesAny(jobs), Applied: !o.previews(), Scope: "user", Command: p.command, UserPath: p.userPath,
		Agents: []string{}, Files: []fileDescription{}, NewlyFound: p.newlyFound, Notes: p.remarks(jobs),
	}
	d.OK = len(p.failures) == 0 && (!o.Check || !d.Changed)
	if p.project != "" {
		d.Scope, d.Command = "project", p.declared.setup(program, p.engine).Server[0]
	}
	if p.binary != nil {
		d.PlaceBinary = p.binary.to
	}
	for _, a := range p.wanted {
		d.Agents = append(d.Agents, a.ID)
	}
	for _, failure := range p.failures {
		d.Errors = append(d.Errors, failure.Error())
	}
	for _, j := range jobs {
		file := fileDescription{Path: j.name, Action: j.action(), Agents: j.owners(), Kept: j.kept}
		if j == p.lock {
			file.Parts = []agents.Part{setupPart}
		}
		for _, t := range j.tasks {
			if !slices.Contains(file.Parts, t.Part) {
				file.Parts = append(file.Parts, t.Part)
			}
		}
		if j.err != nil {
			file.Error, d.OK = j.err.Error(), false
		}
		if j.changes() && (o.Check || o.DryRun) {
			file.Diff = j.diff()
		}
		d.Files = append(d.Files, file)
	}
	return d
}

func printJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
