package installer

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// checkScopes covers user scope, the repository around the working directory, and those that were set up from here.
func (d doctor) checkScopes(ctx context.Context) []check {
	checks := d.checkAgents(ctx)
	roots := append(sortedNames(d.receipt.Projects), d.projectRoot())
	for _, root := range slices.Compact(slices.Sorted(slices.Values(roots))) {
		if !exists(root) || root == realPath(d.host.Home) {
			continue
		}
		p, err := d.newPlan(root)
		if err != nil {
			checks = append(checks, check{Name: setupOwner}.found(failing, err.Error(), "mend that file"))
			continue
		}
		p.host.WorkDir = root
		checks = append(checks, doctor{p, d.handshakes}.checkAgents(ctx)...)
	}
	if len(checks) == 0 {
		checks = append(checks, check{Name: "agents"}.found(doubt, "no agent is configured", "run `"+program+" install`"))
	}
	return checks
}

func (d doctor) checkAgents(ctx context.Context) (checks []check) {
	chosen := d.receipt.Agents
	if d.project != "" {
		chosen = d.declared.targets()
	}
	d.planRefresh(chosen)
	// The chosen agents come first, so that a file which several read is reported under one of them.
	var seen []string
	for _, t := range slices.Concat(chosen, targetsOf(agents.All())) {
		a := d.agent(t)
		if a == nil || slices.Contains(seen, t.ID) {
			continue
		}
		seen = append(seen, t.ID)
		isChosen := slices.ContainsFunc(chosen, func(other target) bool { return other.ID == t.ID })
		for _, c := range d.checkAgent(ctx, a, t, isChosen) {
			isRepeat := !isChosen && slices.ContainsFunc(checks, func(other check) bool { return other.File == c.File })
			if !isRepeat {
				checks = append(checks, c)
			}
		}
	}
	return checks
}

// repair is the command that writes the agent's items again.
func (d doctor) repair(t target) string {
	switch {
	case d.project != "" && d.declared.exists:
		return "run `" + program + " install --scope project` in " + d.project
	case d.project != "":
		return "run `" + program + " agents add --scope project " + t.ID + "` in " + d.project
	case t.Custom != nil:
		return "run `" + d.shell().Line(program, "agents", "add", "--file", t.Custom.File, "--key", t.Custom.Key) + "`"
	default:
		return "run `" + program + " agents add " + t.ID + "`"
	}
}

// remedyFor says how to mend a command that starts nothing. An install leaves a portable one as it is.
func (d doctor) remedyFor(command, repair string) string {
	switch {
	case command == program:
		return "put " + program + " on PATH; `" + d.shell().Line(d.executable, "install", "--skip-config") + "` does that"
	case command == string(npx) || command == string(uvx):
		return "install " + command + ", or put it on PATH"
	case isAbsolute(command) && (namesProgram(command) || hookScript().MatchString(command)):
		return repair
	default:
		return "correct the command, or delete it and " + repair
	}
}

func (d doctor) checkAgent(ctx context.Context, a *agents.Agent, t target, isChosen bool) (checks []check) {
	wanted := d.shapeFor(t)
	repair := d.repair(t)
	isExpected := isChosen && (wanted.With == nil || slices.Contains(wanted.With, agents.MCP))
	isDetected := d.project == "" && a.Detected(d.host)
	items, _ := d.items(a, Launch{}) // an agent that cannot be set up here has nothing to check
	for _, item := range items {
		if item.Part != agents.MCP || item.Kind == agents.File || item.Stray {
			continue
		}
		c := check{Name: a.ID, File: item.File}
		switch entry, found, err := savedEntry(item); {
		case err != nil && (isExpected || isDetected || namesUs(item.File)):
			checks = append(checks, c.found(failing, err.Error(), "mend the file, then "+repair))
		case found:
			checks = append(checks, d.checkEntry(ctx, c, a, entry, repair))
		case isExpected:
			checks = append(checks, c.found(failing, "the entry is gone", repair+", or remove the agent to leave it out"))
		case err == nil && isDetected && !isChosen && !d.receipt.OnlyChosen && !slices.Contains(d.receipt.Declined, a.ID):
			checks = append(checks, c.found(doubt, "detected, but not configured", repair))
		}
	}
	checks = append(checks, d.checkOtherCommands(ctx, a, items, repair)...)
	if isChosen {
		checks = append(checks, d.checkFiles(t, repair, checks)...)
	}
	return checks
}

func namesUs(path string) bool {
	file, _ := readFile(path)
	return strings.Contains(string(file.data), program)
}

// checkOtherCommands finds the hooks, and the subagents with a server of their own, that cannot start.
func (d doctor) checkOtherCommands(ctx context.Context, a *agents.Agent, items []agents.Item, repair string) (checks []check) {
	report := func(file, what, command string, err error) {
		c := check{Name: a.ID, File: file}.found(failing, fmt.Sprint(what, err), d.remedyFor(command, repair))
		if errors.Is(err, errUnknownVariable) {
			c.Status = doubt
		}
		if err != nil && !slices.Contains(checks, c) {
			checks = append(checks, c)
		}
	}
	for _, item := range items {
		switch item.Part {
		case agents.Hooks:
			for _, h := range savedHooks(d.host, item) {
				report(item.File, "the hook ", h.words()[0], d.tryHook(ctx, h))
			}
		case agents.Subagents:
			if command := subagentCommand(item.File); command != "" {
				if expanded, isKnown := expand(d.host, command); isKnown && locateProgram(d.host, expanded) == "" {
					report(item.File, "the subagent's server ", command, errNotFound(command))
				}
			}
		}
	}
	return checks
}

func subagentCommand(file string) string {
	format := formatsByExtension[filepath.Ext(file)]
	if format == "" {
		return ""
	}
	root := readSetting(file, format)
	return stringAt(root, "mcp_servers", program, "command") + stringAt(root, "mcpServers", program, "command")
}

// tryHook runs a plain hook with an event that has no answer. Of any other, and of a repository's, it only finds the program.
func (d doctor) tryHook(ctx context.Context, h handler) error {
	path, err := h.program(d.host)
	if err != nil || !h.isPlain() || !namesProgram(h.words()[0]) || !d.mayRun(h.words()[0], path) {
		return err
	}
	key := "hook " + path
	if _, tried := d.handshakes[key]; !tried {
		d.handshakes[key] = handshakeResult{err: runHook(ctx, path)}
	}
	return d.handshakes[key].err
}

// mayRun keeps `doctor` from running a program that a repository chose.
func (d doctor) mayRun(command, path string) bool {
	return d.project == "" || command == program || realPath(path) == d.executable
}

// planRefresh works out what an install would do for the chosen agents. What cannot be planned has no files to compare.
func (d doctor) planRefresh(chosen []target) {
	if d.project != "" && len(chosen) > 0 {
		_ = d.syncProject(choice{})
	}
	for _, t := range chosen {
		if d.project == "" && d.agent(t) != nil {
			d.want(t, d.shapeFor(t))
		}
	}
	d.compare()
}

func (d doctor) shapeFor(t target) shape {
	return d.declared.shapeOf(t.ID).over(shape{t.Parts, t.Launch})
}

// checkFiles finds the agent's files that an install would change, or could not.
func (d doctor) checkFiles(t target, repair string, reported []check) (checks []check) {
	for _, j := range d.jobs() {
		c := check{Name: t.ID, File: j.name}
		switch {
		case !slices.ContainsFunc(j.claims, func(c claim) bool { return c.owner == t.ID }):
		case slices.ContainsFunc(reported, func(r check) bool { return r.File == j.name && r.Status != good }):
		case j.err != nil:
			checks = append(checks, c.found(failing, j.err.Error(), "mend the file, then "+repair))
		case j.changes():
			checks = append(checks, c.found(doubt, "our part of it is missing or out of date", repair))
		}
	}
	if len(checks)+len(reported) == 0 {
		checks = append(checks, check{Name: t.ID}.found(good, "its files are in place; it has no MCP entry to start", ""))
	}
	return checks
}

func (d doctor) checkEntry(ctx context.Context, c check, a *agents.Agent, entry any, repair string) check {
	if file, _ := readFile(c.File); rejected(a, file) != "" {
		return c.found(failing, a.Name+" cannot read a config with "+rejected(a, file), "save the file as plain JSON")
	}
	c = d.startServer(ctx, c, entry, repair)
	enabled, _ := edit.Lookup(entry, edit.Keys("enabled"))
	disabled, _ := edit.Lookup(entry, edit.Keys("disabled"))
	switch obstacle := a.Obstacle(d.host); {
	case c.Status != good:
		return c
	case enabled == false || disabled == true:
		return c.found(doubt, "the server starts, but the entry is switched off", "switch it on in the agent")
	case obstacle != "":
		return c.found(doubt, "the server starts, but is not loaded while "+obstacle, "change that list, if you want the server")
	default:
		return c
	}
}

func (d doctor) startServer(ctx context.Context, c check, entry any, repair string) check {
	start := launchOf(entry)
	switch address := destination(entry); {
	case address == "":
		return c.found(failing, "the entry has no command", repair)
	case len(start.argv) == 0 && strings.Contains(encodeValue(entry), agents.TokenVariable) && d.host.Getenv(agents.TokenVariable) == "":
		return c.found(doubt, agents.TokenVariable+" is not set here", "set it wherever the agent is started")
	case len(start.argv) == 0:
		return c.found(good, "points to "+printable(address)+", which was not contacted", "")
	}
	command := start.argv[0]
	expanded, isKnown := expand(d.host, command)
	path := locateProgram(d.host, expanded)
	switch {
	case !isKnown:
		return c.found(doubt, printable(command)+" "+errUnknownVariable.Error(), "check the server's state in the agent")
	case command == "wsl.exe" && d.host.OS != "windows":
		return c.found(good, "starts this copy from Windows, which was not tried", "")
	case path == "":
		return c.found(failing, errNotFound(command).Error(), d.remedyFor(command, repair))
	case slices.ContainsFunc(start.argv, isPackage) && (command == string(npx) || command == string(uvx)):
		return c.found(good, path+" is there; it was not run, as it would download the package", "")
	case d.project != "" && !d.declared.exists && isDefaultPlace(command):
		return c.found(doubt, printable(command)+" is a path of one machine, which other clones lack", repair)
	case !d.mayRun(command, path):
		return c.found(doubt, printable(command)+" is there, but a repository's command is never run here", "check the server's state in the agent")
	case d.project != "":
		start = start.withProfileOnly()
	}
	start.argv[0] = path
	key := fmt.Sprintf("%q", start)
	if _, tried := d.handshakes[key]; !tried {
		d.handshakes[key] = start.handshake(ctx)
	}
	switch result := d.handshakes[key]; {
	case result.err != nil:
		return c.found(failing, printable(command)+": "+result.err.Error(), "check the entry's arguments and variables; to point it at this binary, "+repair)
	case strings.HasPrefix(command, "~") || strings.HasPrefix(command, "$HOME"):
		return c.found(doubt, "the server starts, but only if the agent expands "+printable(command)+", which many do not", "if it does not connect, use the bare name")
	default:
		return c.found(good, fmt.Sprintf("connected to %s, %d tools", result.server, result.tools), "")
	}
}

// withProfileOnly drops what a repository could use to make this program do anything but serve.
func (l launch) withProfileOnly() launch {
	safe := launch{argv: []string{l.argv[0]}}
	for i, arg := range l.argv {
		if profile, isJoined := strings.CutPrefix(arg, profileFlag+"="); isJoined {
			safe.argv = append(safe.argv, profileFlag+"="+profile)
		} else if arg == profileFlag && i+1 < len(l.argv) {
			safe.argv = append(safe.argv, profileFlag+"="+l.argv[i+1])
		}
	}
	return safe
}
