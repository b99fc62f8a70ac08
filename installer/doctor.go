package installer

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

type grade string

const (
	good    grade = "ok"
	doubt   grade = "warn"
	failing grade = "fail"
)

// check is one finding of `doctor`.
type check struct {
	// Name is an agent's ID, or what else was checked.
	Name   string `json:"name"`
	Status grade  `json:"status"`
	File   string `json:"file,omitempty"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

func (c check) found(status grade, detail, remedy string) check {
	c.Status, c.Detail, c.Remedy = status, detail, remedy
	return c
}

// doctor starts each distinct saved command once.
type doctor struct {
	*plan
	handshakes map[string]handshakeResult
}

// Doctor checks that every configured agent can start the server. It changes nothing.
func (in *Installer) Doctor(ctx context.Context, asJSON bool) error {
	p, err := in.newPlan("")
	if err != nil {
		return err
	}
	d := doctor{p, map[string]handshakeResult{}}
	checks := slices.Concat([]check{
		d.checkSearchPath(),
		checkFolder("cache", in.engine.CacheDir, "CBM_CACHE_DIR"),
		checkFolder("data", in.engine.DataDir, "CBM_DATA_DIR"),
	}, d.checkScopes(ctx))
	isWell := !slices.ContainsFunc(checks, func(c check) bool { return c.Status == failing })
	if asJSON {
		err = printJSON(in.out, map[string]any{"ok": isWell, "checks": checks})
	} else {
		in.printChecks(checks)
	}
	if err == nil && !isWell {
		return ErrIncomplete
	}
	return err
}

func (in *Installer) printChecks(checks []check) {
	width := len(slices.MaxFunc(checks, func(a, b check) int { return len(a.Name) - len(b.Name) }).Name)
	for _, c := range checks {
		if c.File != "" {
			c.Detail = c.File + ": " + c.Detail
		}
		fmt.Fprintf(in.out, "%-4s  %-*s  %s\n", c.Status, width, c.Name, c.Detail)
		if c.Remedy != "" {
			fmt.Fprintf(in.out, "%*s-> %s\n", width+8, "", c.Remedy)
		}
	}
}

func (d doctor) checkSearchPath() check {
	c, found := check{Name: "path"}, d.host.LookPath(program)
	isOurs := func(path string) bool { return realPath(path) == realPath(d.command) || realPath(path) == d.executable }
	switch {
	case len(found) == 0:
		return c.found(doubt, program+" is not on PATH; only a repository's set-up needs it there",
			"open a new terminal, or add "+filepath.Dir(d.command)+" to PATH")
	case isOurs(found[0]):
		return c.found(good, found[0], "")
	case d.origin().channel == npm && !slices.ContainsFunc(found, isOurs) && isScript(found[0]):
		return c.found(good, found[0]+", the npm launcher", "")
	default:
		return c.found(doubt, fmt.Sprintf("%s comes first on PATH and shadows %s", found[0], d.command),
			"remove that copy, or put "+filepath.Dir(d.command)+" before it")
	}
}

func isScript(path string) bool {
	file, _ := readFile(path)
	return bytes.HasPrefix(file.data, []byte("#!")) || strings.EqualFold(filepath.Ext(path), ".cmd")
}

func checkFolder(name, dir, variable string) check {
	c := check{Name: name, File: dir}
	err := checkWritable(filepath.Join(dir, "any"), fileState{})
	if missing := missingDirs(dir); err == nil && len(missing) > 0 {
		dir = filepath.Dir(missing[0])
	}
	if err == nil {
		err = probeFolder(dir)
	}
	switch {
	case err != nil:
		return c.found(failing, "cannot be written: "+cause(err).Error(), "mend that, or set "+variable+" to another folder")
	case dir != c.File:
		return c.found(good, "will be made when first needed", "")
	default:
		return c.found(good, "writable", "")
	}
}

func probeFolder(dir string) error {
	probe, err := os.CreateTemp(dir, ".cbm-probe-*")
	if err != nil {
		return err
	}
	defer os.Remove(probe.Name())
	return probe.Close()
}

// rejected names what the agent cannot read in a config that we can, or is empty.
func rejected(a *agents.Agent, config fileState) string {
	if a.Rejects == (agents.JSONExtras{}) {
		return ""
	}
	document, err := edit.Parse(edit.JSON, config.data, edit.Traces{})
	if err != nil {
		return ""
	}
	switch uses := document.Extras(); {
	case a.Rejects.Comments && uses.Comments:
		return "comments"
	case a.Rejects.TrailingCommas && uses.TrailingCommas:
		return "trailing commas"
	case a.Rejects.ByteOrderMark && uses.ByteOrderMark:
		return "a byte-order mark"
	default:
		return ""
	}
}
