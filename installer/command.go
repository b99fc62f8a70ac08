package installer

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

func namesProgram(command string) bool {
	name := strings.TrimSuffix(strings.ToLower(command[strings.LastIndexAny(command, `/\`)+1:]), ".exe")
	return name == program || name == program+".cmd" || name == "cbm"
}

// isAbsolute knows the paths of every system, as a config may come from another.
func isAbsolute(path string) bool {
	return strings.HasPrefix(path, "/") || strings.HasPrefix(path, `\\`) || (len(path) > 2 && path[1] == ':' && strings.ContainsAny(path[2:3], `/\`))
}

// isDefaultPlace reports where this installer, or the C program's, puts the binary in anyone's home.
func isDefaultPlace(command string) bool {
	path := strings.TrimSuffix(strings.ReplaceAll(command, `\`, "/"), ".exe")
	return isAbsolute(command) && (strings.HasSuffix(path, "/.local/bin/"+program) || strings.HasSuffix(path, "/Programs/"+program+"/"+program))
}

// staysAsWritten reports a command of the user's that starts this program as well as ours would.
func (e *editor) staysAsWritten(command, wanted string) bool {
	if e.pinned || !namesProgram(command) {
		return false
	}
	if !isAbsolute(command) || !isAbsolute(wanted) {
		return !isAbsolute(command)
	}
	return command == wanted || realPath(command) == realPath(wanted) || sameContent(command, cmp.Or(e.job.executable, wanted))
}

// variableReference matches the ways in which agents and shells refer to a variable. One group holds its name.
var variableReference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$?\{env:(\w+)\}|\$\{([\w:]+?)(?::-([^}]*))?\}|\$(?:env:)?(\w+)|%(\w+)%`)
})

// expand fills in a saved command's variables as its agent would. isKnown is false if one has no value here.
func expand(h agents.Host, command string) (expanded string, isKnown bool) {
	if isAbsolute(command) && exists(command) {
		return command, true
	}
	isKnown = true
	known := map[string]string{"HOME": h.Home, "USERPROFILE": h.Home, "userHome": h.Home, "workspaceFolder": h.WorkDir, "CLAUDE_PROJECT_DIR": h.WorkDir}
	expanded = variableReference().ReplaceAllStringFunc(command, func(reference string) string {
		groups := variableReference().FindStringSubmatch(reference)
		name := groups[1] + groups[2] + groups[4] + groups[5]
		value := cmp.Or(known[name], h.Getenv(name), groups[3])
		isKnown = isKnown && value != ""
		return value
	})
	if strings.HasPrefix(expanded, "~") {
		expanded = h.Abs(expanded)
	}
	return expanded, isKnown
}

// locateProgram finds the file that a command starts, or returns "".
func locateProgram(h agents.Host, command string) string {
	if !strings.ContainsAny(command, `/\`) {
		name := strings.TrimSuffix(strings.TrimSuffix(command, ".exe"), ".cmd")
		return cmp.Or(h.LookPath(name)...)
	}
	if isAbsolute(command) && !filepath.IsAbs(command) {
		return ""
	}
	path := h.Abs(command)
	if strings.HasPrefix(path, agents.FlatpakHost+"/usr/") && !exists(path) {
		path = strings.TrimPrefix(path, agents.FlatpakHost)
	}
	if info, err := os.Stat(path); err != nil || info.IsDir() || (h.OS != "windows" && info.Mode()&0o111 == 0) {
		return ""
	}
	return path
}
