package agents

import "strings"

// Shell is a family of command-line quoting rules.
type Shell int

// The shells.
const (
	POSIX Shell = iota
	PowerShell
	Fish
	// Cmd is the Windows command prompt. Its quotes leave %NAME% live, and nothing escapes that.
	Cmd
)

// Quote makes word a single literal word.
func (s Shell) Quote(word string) string {
	plain := "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:="
	if s == PowerShell || s == Cmd {
		plain += `\`
	}
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	var escapes []string
	switch s {
	case Cmd:
		return `"` + word + `"` // no path on Windows holds this mark
	case PowerShell: // it takes typographic quotes for plain ones
		escapes = []string{"'", "''", "‘", "‘‘", "’", "’’", "‚", "‚‚", "‛", "‛‛"}
	case Fish:
		escapes = []string{"'", `\'`, `\`, `\\`}
	default:
		escapes = []string{"'", `'\''`}
	}
	return "'" + strings.NewReplacer(escapes...).Replace(word) + "'"
}

// Line is the command line that runs words[0] with the other words as its arguments.
func (s Shell) Line(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = s.Quote(word)
	}
	if rest, isInHome := cutHome(words[0]); isInHome && s == POSIX {
		quoted[0] = `"$HOME"` + s.Quote(rest)
	}
	line := strings.Join(quoted, " ")
	if s == PowerShell && quoted[0] != words[0] {
		return "& " + line
	}
	return line
}

// commandLine quotes for a POSIX shell, or on Windows for the shell that the agent uses there.
func (h Host) commandLine(onWindows Shell, words ...string) string {
	if h.OS != "windows" {
		return POSIX.Line(words...)
	}
	if onWindows == POSIX {
		// With forward slashes an ordinary path needs no quotes, and so works in any shell.
		words = append([]string{strings.ReplaceAll(words[0], `\`, "/")}, words[1:]...)
	}
	return onWindows.Line(words...)
}

// cutHome takes off the start of a path any form by which a shell finds the home folder.
func cutHome(path string) (rest string, found bool) {
	for _, home := range []string{"~/", "$HOME/", "${HOME}/"} {
		if rest, found := strings.CutPrefix(path, home); found {
			return "/" + rest, true
		}
	}
	return path, false
}

// ExpandsInShell reports a path that names a file only once a shell has filled in the home folder.
func ExpandsInShell(path string) bool {
	_, isInHome := cutHome(path)
	return isInHome
}

// These endings make a command line succeed in silence where its program is not installed.
const (
	optionalInPOSIX      = " 2>/dev/null; exit 0"
	optionalInPowerShell = " 2>$null; exit 0; trap {continue}"
	// A POSIX shell expands the variable to /dev/null, and exits before the trap. PowerShell takes it for
	// an unset variable, which discards output, and applies a trap to the statements before it too.
	optionalInAnyShell = " 2>${null-/dev/null}; exit 0; trap {continue}"
)

func (s Shell) optional(words []string) string {
	if s == PowerShell {
		return s.Line(words...) + optionalInPowerShell
	}
	return s.Line(words...) + optionalInPOSIX
}

// BareLine takes off a hook's command line the ending that makes its program optional.
func BareLine(line string) string {
	for _, ending := range []string{optionalInPOSIX, optionalInPowerShell, optionalInAnyShell} {
		line = strings.TrimSuffix(line, ending)
	}
	return line
}
