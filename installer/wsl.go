package installer

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// noteWindowsAgents tells a user of WSL which agents are on the Windows side, where nothing is changed unasked.
func (p *plan) noteWindowsAgents() {
	distribution := p.host.Getenv("WSL_DISTRO_NAME")
	if distribution == "" && !exists(filepath.Join(p.systemRoot, "proc/sys/fs/binfmt_misc/WSLInterop")) {
		return
	}
	start := []string{"--command", "wsl.exe"}
	if distribution != "" {
		start = append(start, "--arg=-d", "--arg="+distribution)
	}
	start = append(start, "--arg=-e", "--arg="+p.command)
	var lines []string
	for _, home := range p.windowsHomes() {
		windows := agents.Host{OS: "windows", Home: home, WorkDir: home, Getenv: func(string) string { return "" }, Setting: readSetting}
		for _, a := range agents.All() {
			if !a.Detected(windows) {
				continue
			}
			items, err := a.UserItems(windows, Launch{}.setup(program, p.engine))
			if err != nil || items[0].Kind != agents.Server || p.receipt.find(items[0].File) != nil {
				continue
			}
			lines = append(lines, "  "+a.Name+": "+connectCommand(items[0], start))
		}
	}
	if len(lines) > 0 {
		p.note("These agents are on the Windows side, and were left alone. For projects on a Windows drive, install %s there.\n"+
			"An editor's WSL window uses what is set up here. To have one of them start this copy:\n%s", program, strings.Join(lines, "\n"))
	}
}

// connectCommand sets up an agent's file from here, if its entry has the common form.
func connectCommand(entry agents.Item, start []string) string {
	if stringAt(decodeValue(entry.Value), "command") == "" {
		return "add `wsl.exe -e " + program + "` as a server in " + entry.File
	}
	var steps []string
	for _, step := range entry.Key[:len(entry.Key)-1] {
		steps = append(steps, strings.ReplaceAll(step, ".", `\.`))
	}
	return agents.POSIX.Line(slices.Concat([]string{program, "agents", "add", "--file", entry.File, "--key", strings.Join(steps, ".")}, start)...)
}

// windowsHomes is the user's Windows home if the environment shows it, else every home on the mounted drives.
func (p *plan) windowsHomes() (homes []string) {
	known := p.host.Getenv("USERPROFILE")
	for _, dir := range filepath.SplitList(p.host.Getenv("PATH")) {
		if home, _, found := strings.Cut(dir, "/AppData/"); found {
			known = cmp.Or(known, home)
		}
	}
	if filepath.IsAbs(known) && exists(known) {
		return []string{known}
	}
	for _, match := range glob(p.systemRoot, "mnt/?/Users/*") {
		if !slices.Contains([]string{"Public", "Default", "Default User", "All Users"}, filepath.Base(match)) {
			homes = append(homes, filepath.Join(p.systemRoot, match))
		}
	}
	return homes
}
