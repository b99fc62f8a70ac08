package installer

import (
	"bytes"
	_ "embed"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// This file knows what the C program's installer wrote.

// formerDigests holds the start of formerDigest for the skills, subagents, scripts and hook commands
// that its releases wrote, up to its commit 010569fa.
//
//go:embed former_digests.txt
var formerDigests string

// legacyScriptPrefix starts the names of the scripts that its hooks ran.
const legacyScriptPrefix = "cbm-"

var quotedBinary = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`["'][^"'\n]*[/\\]` + program + `(\.exe)?["']`)
})

// formerDigest ignores line endings and the binary's path.
func formerDigest(text []byte) string {
	return textDigest(quotedBinary().ReplaceAll(text, []byte("BIN")))[:16]
}

// isFormerFile reports a file that the C program wrote, and that nobody has changed.
func isFormerFile(data []byte) bool {
	if slices.Contains(strings.Fields(formerDigests), formerDigest(data)) {
		return true
	}
	// It generated its plugins between markers, and overwrote any change there.
	text := strings.TrimSpace(string(data))
	return strings.HasPrefix(text, "// "+program+":start") && strings.Index(text, "// "+program+":end") == len(text)-len("// "+program+":end")
}

// hookFileHandlers lists the commands in a hook file of Copilot's form, which is a file of our own.
func hookFileHandlers(data []byte, shellKey string) (handlers []handler) {
	document, err := edit.Parse(edit.JSON, data, edit.Traces{})
	if err != nil {
		return nil
	}
	events, _ := document.Get(edit.Keys("hooks"))
	for _, event := range sortedKeys(events) {
		for _, h := range listAt(events, edit.Keys(event)) {
			handlers = append(handlers, handler{path: edit.Keys("hooks", event), command: stringAt(h, shellKey)})
		}
	}
	return handlers
}

// isInstallersHookFile reports such a file that runs nothing but a binary of ours at a full path.
func isInstallersHookFile(data []byte) bool {
	handlers := hookFileHandlers(data, "bash")
	return len(handlers) > 0 && !slices.ContainsFunc(handlers, func(h handler) bool { return !h.isPlain() || !isAbsolute(h.words()[0]) })
}

// isFormerReminder reports a hook that only prints the C program's advice.
func (t task) isFormerReminder(h handler) bool {
	if !strings.Contains(h.command, program) {
		return false
	}
	isEcho := regexp.MustCompile(`^echo ` + shellWord + `$`).MatchString(h.command)
	isMarked := strings.Contains(t.marked, h.command) || strings.Contains(t.marked, encodeValue(h.command))
	return (isEcho && isMarked) || isFormerFile([]byte(h.command))
}

// markerPart gives the part whose tables a marker comment of the C program encloses, or "".
func markerPart(line string) agents.Part {
	for _, form := range []string{"# >>> " + program + " %s >>>", "# <<< " + program + " %s <<<"} {
		switch line {
		case fmt.Sprintf(form, "MCP"):
			return agents.MCP
		case fmt.Sprintf(form, "SessionStart"), fmt.Sprintf(form, "Kimi UserPromptSubmit"):
			return agents.Hooks
		}
	}
	return ""
}

// markedText is what stands between those markers. Other programs' tables have been found there too.
func markedText(data []byte) string {
	var marked strings.Builder
	isOpen := false
	for line := range bytes.Lines(data) {
		if trimmed := strings.TrimPrefix(string(bytes.TrimSpace(line)), "\uFEFF"); markerPart(trimmed) != "" {
			isOpen = strings.HasPrefix(trimmed, "# >>>")
		} else if isOpen {
			marked.Write(line)
		}
	}
	return marked.String()
}

// dropMarkers tells the tasks what the markers enclose, and takes out those of the parts that the run settles.
func (j *fileJob) dropMarkers(document *edit.Document) {
	marked := markedText(j.before.data)
	root, _ := document.Get(nil)
	isSettled, holdsUnknown := map[agents.Part]bool{}, map[agents.Part]bool{}
	for i := range j.tasks {
		t := &j.tasks[i]
		t.marked, isSettled[t.Part] = marked, true
		holdsUnknown[t.Part] = holdsUnknown[t.Part] || (t.Kind == agents.Hook && slices.ContainsFunc(t.handlers(root), t.isUnknownHook))
	}
	document.DeleteComments(func(line string) bool { return isSettled[markerPart(line)] && !holdsUnknown[markerPart(line)] })
}

// keepScriptsInUse spares a script of the C program that a config goes on running.
func (p *plan) keepScriptsInUse() {
	for _, script := range p.files {
		if script.action() != erase || !hookScript().MatchString(script.name) || script.previous != nil {
			continue
		}
		for _, config := range p.files {
			content := config.after
			if config.err != nil {
				content = config.before
			}
			if config != script && bytes.Contains(content.data, []byte(filepath.Base(script.name))) {
				script.after = script.before
			}
		}
	}
}

// formerShellFiles lists the files in which the C program put its folder on PATH.
func (p *plan) formerShellFiles() (files []string) {
	for _, name := range []string{"~/.bashrc", "~/.bash_profile", "~/.zshrc", "~/.profile", "~/.config/fish/config.fish"} {
		if file, _ := readFile(p.host.Abs(name)); bytes.Contains(file.data, []byte("# Added by "+program+" install")) {
			files = append(files, p.host.Abs(name))
		}
	}
	return files
}

// noteFormerPath leaves those lines, as other programs may rely on them by now.
func (p *plan) noteFormerPath() {
	for _, file := range p.formerShellFiles() {
		p.note("The line that the C program added to %s for PATH stays.", file)
	}
}
