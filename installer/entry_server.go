package installer

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// envKeys hold an entry's variables in the various dialects.
var envKeys = []string{"env", "envs", "environment"}

// server finds the MCP entry that has our name, whoever wrote it.
func (t task) server(root any) (path edit.Path, entry any, found bool) {
	switch t.Kind {
	case agents.Server:
		entry, found = edit.Lookup(root, t.key())
		return t.key(), entry, found
	case agents.ListedServer:
		for i, entry := range listAt(root, t.key()) {
			if stringAt(entry, "name") == program {
				return t.key().To(i), entry, true
			}
		}
	}
	return nil, nil, false
}

// commandOf finds the program in an entry of any dialect, and the key that holds it.
func commandOf(entry any) (key, command string) {
	for _, path := range []edit.Path{{"command"}, {"command", 0}, {"cmd"}} {
		if command := stringAt(entry, path...); command != "" {
			return path[0].(string), command
		}
	}
	return "", ""
}

// destination is the program that an entry starts, or the address that it connects to.
func destination(entry any) string {
	_, command := commandOf(entry)
	return command + stringAt(entry, "url") + stringAt(entry, "httpUrl") + stringAt(entry, "serverUrl") + stringAt(entry, "uri")
}

// runsUs tells an entry for this program from one that the user pointed at a wrapper or an address of their own.
func (t task) runsUs(entry any) bool {
	where := destination(entry)
	if where == "" {
		members, isMap := entry.(map[string]any)
		return !t.unwanted && isMap && members["command"] == nil
	}
	return where == destination(t.value()) || where == destination(decodeValue(t.written)) || namesProgram(where)
}

// looksInstalled reports an entry that is just as an installer writes it: the C program, or we on another machine.
func (t task) looksInstalled(entry any) bool {
	_, command := commandOf(entry)
	if edit.Same(entry, t.value()) {
		return isAbsolute(command) || t.presumed
	}
	return isDefaultPlace(command) && !t.hasUserKeys(entry) && len(launchOf(entry).argv) == 1
}

func (t task) hasUserKeys(entry any) bool {
	ours := slices.Concat(sortedKeys(t.value()), sortedKeys(decodeValue(t.written)))
	return slices.ContainsFunc(sortedKeys(entry), func(key string) bool { return !slices.Contains(ours, key) })
}

// wasThereBefore reports an entry that is the user's, though it has our name.
func (e *editor) wasThereBefore(path edit.Path, entry any) bool {
	_, command := commandOf(entry)
	switch {
	case e.inherited:
		// A receipt of version 1 also lists the portable entries that were only left alone.
		return strings.Contains(command, "${") || strings.Contains(command, "{env:") || (e.job.isShared && !isAbsolute(command))
	case e.written != "":
		return e.adopted
	case strings.Contains(e.marked, "mcp_servers."+program) && namesProgram(command):
		return false
	case !e.looksInstalled(entry) || e.document.HasComment(path):
		return true
	default:
		return !e.presumed && !e.job.takesPlainEntries()
	}
}

func (e *editor) takeOutServer() error {
	path, entry, found := e.server(e.root())
	switch {
	case !found:
		return nil
	case e.adopted && len(e.changes) > 0:
		err := e.undoChanges(path)
		restored, _ := e.document.Get(path)
		e.job.keep("the %s entry that was there before is back as it was, and runs %q", program, launchOf(restored).argv)
		return err
	case !e.runsUs(entry):
		if !e.Stray {
			e.keepForeign(entry)
		}
		return nil
	case e.wasThereBefore(path, entry) && e.installing:
		e.job.keep("it has a second %s entry, of yours; delete it unless you want both", program)
		return nil
	case e.wasThereBefore(path, entry):
		e.job.keep("this installer did not write its %s entry, so it is yours; delete it if you no longer want it", program)
		return nil
	case e.hasUserKeys(entry) && e.installing && e.Stray:
		e.job.keep("it has a second %s entry with settings of yours; move them to the first, then delete it", program)
		return nil
	case e.hasUserKeys(entry):
		e.job.keep("the settings that you added to our entry are in the backup")
	}
	return e.document.Delete(path)
}

func (e *editor) putServer() error {
	path, entry, found := e.server(e.root())
	e.reportOtherNames()
	if !found {
		e.adopted, e.changes = false, nil
		if e.Kind == agents.ListedServer {
			return e.document.Append(e.key(), e.Value)
		}
		return e.document.Set(path, e.Value)
	}
	e.adopted = e.wasThereBefore(path, entry)
	// An entry of the user's cannot become a remote one, or stop being one, and still be restored.
	changesKind := (len(launchOf(entry).argv) == 0) != (len(launchOf(e.value()).argv) == 0) && destination(entry) != ""
	if isEdited := e.job.overwrites && !e.adopted; !isEdited && (!e.runsUs(entry) || (e.adopted && changesKind)) {
		e.keepForeign(entry)
		return nil
	}
	if e.adopted && e.written != e.Value {
		if err := e.undoChanges(path); err != nil {
			return err
		}
		e.written = ""
	}
	return e.refreshServer(path)
}

// reportOtherNames points out entries for this program under another name.
func (e *editor) reportOtherNames() {
	servers, _ := e.document.Get(e.key()[:len(e.Key)-1])
	for _, name := range sortedKeys(servers) {
		entry, _ := edit.Lookup(servers, edit.Keys(name))
		if _, command := commandOf(entry); name != program && namesProgram(command) {
			e.job.keep("its entry %q runs this program too; delete it unless you want the tools twice", name)
		}
	}
}

// refreshServer brings in what we want now, and takes out what only an earlier run wanted.
// Whatever else the user set stays.
func (e *editor) refreshServer(path edit.Path) error {
	entry, _ := e.document.Get(path)
	wanted, _ := e.value().(map[string]any)
	written, _ := decodeValue(e.written).(map[string]any)
	commandKey, _ := commandOf(wanted)
	if commandKey != "" {
		if err := e.refreshCommand(path, entry); err != nil {
			return err
		}
	}
	keys := slices.Concat(sortedKeys(wanted), sortedKeys(written))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		current, isPresent := edit.Lookup(entry, edit.Keys(key))
		_, isList := current.([]any)
		var err error
		switch {
		case commandKey != "" && (key == commandKey || key == "args"):
		case slices.Contains(envKeys, key):
			err = e.refreshVariables(path, key)
		case wanted[key] == nil:
			err = e.document.Delete(path.To(key))
		case e.adopted && destination(entry) != "":
		case !isPresent, !isList && written[key] != nil && (e.job.overwrites || !edit.Same(written[key], wanted[key])):
			err = e.setField(path, wanted[key], key)
		case isList:
			err = e.extendList(path, key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// refreshCommand sets the program and our arguments. The user's arguments follow ours.
func (e *editor) refreshCommand(path edit.Path, entry any) error {
	current, wanted, written := launchOf(entry).argv, launchOf(e.value()).argv, launchOf(decodeValue(e.written)).argv
	argv := slices.Clone(wanted)
	if len(current) > 0 {
		isUsers := len(written) == 0 || current[0] != written[0] || e.adopted
		if isUsers && e.staysAsWritten(current[0], wanted[0]) {
			argv[0] = current[0]
		}
		argv = append(argv[:1], mergeArguments(current[1:], wanted[1:], written[min(1, len(written)):])...)
	}
	key, _ := commandOf(e.value())
	wantedArgs, hasArgsKey := edit.Lookup(e.value(), edit.Keys("args"))
	_, hadArgsKey := edit.Lookup(entry, edit.Keys("args"))
	if slices.Equal(argv, current) && (e.adopted || hadArgsKey || wantedArgs == nil) {
		return nil
	}
	if !hasArgsKey {
		return e.setField(path, asValues(argv), key)
	}
	var command any = argv[0]
	if listAt(e.value(), edit.Keys(key)) != nil {
		command = asValues(argv[:1])
	}
	if err := e.setField(path, command, key); err != nil || (e.adopted && !hadArgsKey && len(argv) == 1) {
		return err
	}
	return e.setField(path, asValues(argv[1:]), "args")
}

func mergeArguments(current, wanted, written []string) []string {
	if slices.Equal(wanted, written) && indexOfRun(current, wanted) >= 0 {
		return current
	}
	rest := withoutRun(withoutRun(current, written), wanted)
	if slices.Contains(wanted, profileFlag) {
		if i := slices.Index(rest, profileFlag); i >= 0 {
			rest = slices.Delete(rest, i, min(i+2, len(rest)))
		}
		rest = slices.DeleteFunc(rest, func(arg string) bool { return strings.HasPrefix(arg, profileFlag+"=") })
	}
	// A launcher's arguments end with the package, which a different pin must replace.
	if slices.ContainsFunc(slices.Concat(wanted, written), isPackage) {
		rest = rest[slices.IndexFunc(rest, isPackage)+1:]
	}
	return slices.Concat(wanted, rest)
}

func isPackage(arg string) bool {
	return slices.ContainsFunc([]string{npmPackage, pypiPackage}, func(name string) bool { return arg == name || strings.HasPrefix(arg, name+"@") })
}

func indexOfRun(words, run []string) int {
	for i := 0; i+len(run) <= len(words); i++ {
		if slices.Equal(words[i:i+len(run)], run) {
			return i
		}
	}
	return -1
}

func withoutRun(words, run []string) []string {
	if i := indexOfRun(words, run); i >= 0 {
		return slices.Concat(words[:i], words[i+len(run):])
	}
	return slices.Clone(words)
}

func asValues(words []string) []any {
	values := make([]any, len(words))
	for i, word := range words {
		values[i] = word
	}
	return values
}

func (e *editor) refreshVariables(path edit.Path, key string) error {
	wanted, _ := edit.Lookup(e.value(), edit.Keys(key))
	written, _ := edit.Lookup(decodeValue(e.written), edit.Keys(key))
	if current, _ := e.document.Get(path.To(key)); current == nil && wanted != nil {
		return e.setField(path, wanted, key)
	}
	for _, name := range sortedKeys(wanted) {
		if err := e.setField(path, stringAt(wanted, name), key, name); err != nil {
			return err
		}
	}
	if current, _ := e.document.Get(path.To(key)); wanted == nil && edit.Same(current, written) {
		return e.document.Delete(path.To(key))
	}
	for _, name := range sortedKeys(written) {
		if _, isWanted := edit.Lookup(wanted, edit.Keys(name)); !isWanted {
			if err := e.document.Delete(path.To(key, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// extendList adds our items. One that we wrote before and is gone now was taken out on purpose.
func (e *editor) extendList(path edit.Path, key string) error {
	known := slices.Concat(listAt(e.root(), path.To(key)), listAt(decodeValue(e.written), edit.Keys(key)))
	for _, item := range listAt(e.value(), edit.Keys(key)) {
		if !slices.ContainsFunc(known, func(other any) bool { return edit.Same(item, other) }) {
			if err := e.document.Append(path.To(key), encodeValue(item)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *editor) keepForeign(entry any) {
	what := "does not run this binary"
	if _, command := commandOf(entry); command != "" {
		what = "runs " + printable(command)
	}
	e.job.keep("its %s entry %s, so it is yours; delete it if you no longer want it", program, what)
	if e.written != "" {
		e.job.rememberWritten(e.task)
	}
}

// encodeValue is for strings, booleans and collections of them, which always encode.
func encodeValue(value any) string {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(data.String())
}
