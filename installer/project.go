package installer

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/codebasememorymcp/codebase-memory-mcp/agents"
)

// A repository carries its own set-up: the choices in one file, and in a lock file what is ours and how
// to take it out. Both are untrusted input.
const (
	projectLockName = ".codebase-memory-setup.lock"
	lockVersion     = 1
)

var errProjectIsHome = errors.New("the home folder's files are those of user scope; run this in a repository")

// projectLock is the part of a receipt that holds for every clone. Its paths are relative, with slashes.
type projectLock struct {
	Version int                    `json:"version"`
	Files   map[string]*fileRecord `json:"files"`
}

// projectRoot is the repository around the working directory, else that directory. A home that is
// itself a repository of dotfiles does not count.
func (in *Installer) projectRoot() string {
	start, home := realPath(in.host.WorkDir), realPath(in.host.Home)
	for dir := start; dir != home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return start
}

func hasSetup(project string) bool { return exists(filepath.Join(project, projectSetupName)) }

func relativeTo(project, path string) string {
	relative, _ := filepath.Rel(project, path) // empty across drives, which is not a local path
	return filepath.ToSlash(relative)
}

// checkInside keeps a repository's links and names from steering a write to any other place.
func checkInside(project, path string) error {
	if !isOwnPath(relativeTo(project, realPath(path))) {
		return errors.New("it leads out of the repository's own files")
	}
	return nil
}

func isOwnPath(relative string) bool {
	return filepath.IsLocal(relative) && !slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(relative)), "/"), ".git")
}

func (p *plan) lockPath() string { return filepath.Join(p.project, projectLockName) }

func (p *plan) loadLock() error {
	p.ledger = &ledger{Files: map[string]*fileRecord{}}
	stored, err := readFile(p.lockPath())
	if err := errors.Join(checkInside(p.project, p.lockPath()), err); err != nil {
		return fmt.Errorf("%s: %w", p.lockPath(), err)
	}
	if !stored.exists {
		maps.Copy(p.ledger.Files, p.receipt.Projects[p.project].Files)
		return nil
	}
	if len(stored.data) > maxSetupBytes {
		return fmt.Errorf("%s is larger than 1 MiB", p.lockPath())
	}
	var lock projectLock
	if err := json.Unmarshal(bytes.TrimPrefix(stored.data, []byte("\uFEFF")), &lock); err != nil {
		return fmt.Errorf("%s is damaged (%w); restore it from git, or delete it, and try again", p.lockPath(), err)
	}
	if lock.Version > lockVersion {
		return fmt.Errorf("%s was written by a newer release; run `%s update`", p.lockPath(), program)
	}
	for name, record := range lock.Files {
		if path := filepath.Join(p.project, name); record != nil && filepath.IsLocal(name) && printable(name) == name && checkInside(p.project, path) == nil {
			target := relativeTo(p.project, realPath(path))
			record.Items = slices.DeleteFunc(record.Items, func(item itemRecord) bool { return !item.bearsOurName(target) })
			for i := range record.Items {
				record.Items[i].Changes = slices.DeleteFunc(record.Items[i].Changes, fieldChange.grants)
			}
			p.ledger.setFile(realPath(path), record)
		}
	}
	return nil
}

// ownFileName matches the skill, and the rules, subagents and hook files that are wholly ours.
var ownFileName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|/)codebase-memory(/SKILL\.md|(-scout|-auditor|-mcp)?(\.[a-z]+)*\.(md|mdc|json|toml|ya?ml))$`)
})

// bearsOurName reports an item that a lock file may claim in the named file. Any other is someone else's.
func (r itemRecord) bearsOurName(file string) bool {
	switch r.Kind {
	case agents.File:
		return ownFileName().MatchString(file)
	case setupKind:
		return file == projectSetupName
	case agents.Server:
		return len(r.Key) > 0 && r.Key[len(r.Key)-1] == program
	case agents.Hook:
		return len(handlersOf(decodeValue(r.Value), nil)) > 0
	default:
		return r.Kind == agents.Block || r.Kind == agents.ListedServer
	}
}

// lockContent is the lock file for these records. It holds nothing that differs between clones.
func (p *plan) lockContent(files map[string]*fileRecord) fileState {
	lock := projectLock{Version: lockVersion, Files: map[string]*fileRecord{}}
	for path, record := range files {
		shared := *record
		shared.Digest = ""
		shared.Items = slices.SortedStableFunc(slices.Values(record.Items), func(a, b itemRecord) int { return slices.Compare(a.Key, b.Key) })
		lock.Files[relativeTo(p.project, path)] = &shared
	}
	if len(lock.Files) == 0 {
		return fileState{}
	}
	var data bytes.Buffer
	_ = printJSON(&data, lock) // strings and lists of them always encode
	return fileState{exists: true, data: data.Bytes()}
}

// lockJob shows, for the report, what the run does to the lock file.
func (p *plan) lockJob() *fileJob {
	expected := ledger{Files: maps.Clone(p.ledger.Files)}
	for _, job := range p.jobs() {
		if job.err == nil {
			expected.setFile(job.path, &job.record)
		}
	}
	job := &fileJob{name: p.lockPath(), path: p.lockPath(), after: p.lockContent(expected.Files)}
	job.claims = []claim{{Item: agents.Item{Part: setupPart}, owner: setupOwner, unwanted: !job.after.exists}}
	job.before, _ = readFile(job.path) // loadLock has read it
	if textDigest(job.before.data) == textDigest(job.after.data) || (!job.before.exists && !p.touched[setupOwner]) {
		job.after = job.before
	}
	return job
}

func (p *plan) saveLock() error {
	wanted, path := p.lockContent(p.ledger.Files), realPath(p.lockPath())
	if former := p.receipt.Projects[p.project]; former.Files != nil && !hasSetup(p.project) && !p.touched[setupOwner] {
		// What a receipt of version 1 knew holds this machine's paths, and stays here until an install replaces it.
		former.Files, former.Agents = p.ledger.Files, slices.DeleteFunc(former.Agents, func(id string) bool { return p.touched[id] })
		p.receipt.Projects[p.project] = former
		if wanted.exists {
			return nil
		}
	}
	if !wanted.exists {
		delete(p.receipt.Projects, p.project)
		return removeIfPresent(path)
	}
	p.receipt.Projects[p.project] = projectRecord{}
	if stored, _ := readFile(path); textDigest(stored.data) == textDigest(wanted.data) {
		return nil
	}
	return writeAtomically(path, bytes.NewReader(wanted.data), writeOptions{mode: 0o644, sync: true})
}

// installInProject makes the command's choices those of the repository.
func (p *plan) installInProject(c choice) error {
	d := p.declared
	var taken []target
	switch {
	case c.ticks != nil:
		d.Clients, taken = nil, p.ticked(c)
	case len(c.named) > 0:
		d.Clients, taken = nil, c.named
	case c.all || d.Clients == nil:
		offered, _ := p.offered(c)
		taken = targetsOf(offered)
		for _, id := range p.receipt.Projects[p.project].Agents {
			taken = append(taken, target{ID: id})
		}
	}
	d.choose(taken)
	d.shape = c.over(d.shape)
	d.Launch = d.withoutDefaults()
	for id, own := range d.Agents {
		d.Agents[id] = c.over(own)
	}
	if err := p.syncProject(c); err != nil {
		return err
	}
	p.noteMachinePaths()
	return nil
}

// noteMachinePaths names the entries outside the set-up that an earlier release gave a path of one machine.
func (p *plan) noteMachinePaths() {
	readers := map[string][]string{}
	for _, a := range agents.All() {
		items, _ := p.items(a, Launch{}) // an agent that reads no project file has none
		for _, item := range items {
			entry, _, _ := savedEntry(item)
			if _, command := commandOf(entry); isAbsolute(command) && namesProgram(command) && p.files[realPath(item.File)] == nil {
				readers[item.File] = append(readers[item.File], a.ID)
			}
		}
	}
	for _, file := range sortedNames(readers) {
		p.note("%s still holds a path of one machine; `agents add --scope project ID` mends it, where ID is one of: %s.", file, strings.Join(slices.Compact(readers[file]), ", "))
	}
}

// addToProject gives the command's choices to the named agents alone, unless they are the first.
func (p *plan) addToProject(c choice, named []target) error {
	d := p.declared
	isFirst := len(d.targets()) == 0
	for _, id := range p.receipt.Projects[p.project].Agents {
		d.choose([]target{{ID: id}})
	}
	d.choose(named)
	for _, t := range named {
		switch {
		case c.isZero():
		case isFirst:
			d.shape = c.over(d.shape)
			d.Launch = d.withoutDefaults()
		case t.Custom != nil:
			return fmt.Errorf("in a repository, %s takes the choices of the whole set-up; pass them to `install --scope project`", t.ID)
		case d.Agents == nil:
			d.Agents = map[string]shape{t.ID: c.shape}
		default:
			d.Agents[t.ID] = c.over(d.Agents[t.ID])
		}
	}
	return p.syncProject(c)
}

func (p *plan) removeFromProject(c choice) error {
	if p.project == realPath(p.host.Home) {
		// Only a receipt of version 1 can know of a set-up here.
		p.release(func(owner string) bool {
			return c.all || slices.ContainsFunc(c.named, func(t target) bool { return t.ID == owner })
		})
		if len(p.files) == 0 {
			return errProjectIsHome
		}
		return nil
	}
	named := c.named
	if c.all {
		named = slices.Concat(targetsOf(agents.All()), p.declared.targets())
	}
	for _, t := range named {
		p.unwant(t)
	}
	for _, t := range named {
		p.declared.drop(t.ID)
		if !c.all && p.receipt.find(t.ID) != nil {
			p.note("%s is still set up at user scope; `agents remove %[1]s` takes that out.", t.ID)
		}
	}
	switch {
	case len(p.declared.targets()) > 0:
		return p.syncProject(c)
	case c.all, p.declared.Clients != nil:
		p.release(func(string) bool { return true })
		p.claim(claim{Item: p.declared.item(), owner: setupOwner, unwanted: true})
	}
	return nil
}

// syncProject brings the repository's files in line with its declaration.
func (p *plan) syncProject(c choice) error {
	if p.project == realPath(p.host.Home) {
		return errProjectIsHome
	}
	for _, word := range c.words() {
		if home := p.host.Home; strings.Contains(word+string(filepath.Separator), home+string(filepath.Separator)) {
			return fmt.Errorf("%q is a path of this machine, which a repository must not hold; give a name that PATH finds, or use --scope user", word)
		} else if isAbsolute(word) {
			p.note("%q must exist on every machine that uses the repository.", word)
		}
	}
	p.release(func(string) bool { return true })
	targets := p.declared.targets()
	slices.SortFunc(targets, func(a, b target) int { return strings.Compare(a.ID, b.ID) })
	for _, t := range slices.CompactFunc(targets, func(a, b target) bool { return a.ID == b.ID }) {
		p.want(t, p.declared.shapeOf(t.ID))
	}
	if len(targets) > 0 {
		p.touched[setupOwner] = true
		p.claim(claim{Item: p.declared.item(), owner: setupOwner})
	}
	if len(p.failures) > 0 {
		return errors.Join(p.failures...)
	}
	return nil
}

// untrustedChoices spells what the repository's file has the agents run, beyond this program.
func (d *declaration) untrustedChoices() (lines []string) {
	shapes := map[string]shape{"": d.shape}
	for id, own := range d.Agents {
		shapes[id+": "] = own
	}
	for _, prefix := range sortedNames(shapes) {
		s := shapes[prefix]
		if s.choosesProgram() || len(s.Args) > 0 {
			words := s.setup(program, Engine{}).Server
			if url := text(s.URL); url != "" {
				words = []string{url, "with the token in " + agents.TokenVariable}
			}
			lines = append(lines, fmt.Sprintf("%scommand %q", prefix, words))
		}
		for _, name := range sortedNames(s.Env) {
			lines = append(lines, fmt.Sprintf("%svariable %q", prefix, name+"="+s.Env[name]))
		}
	}
	for _, file := range d.Files {
		lines = append(lines, fmt.Sprintf("an entry in %q under %q", file.File, file.Key))
	}
	return lines
}

// noteProjects lists the repositories that a removal at user scope leaves alone. An id narrows them to that agent's.
func (p *plan) noteProjects(id string) {
	roots := append(sortedNames(p.receipt.Projects), p.projectRoot())
	for _, root := range slices.Compact(slices.Sorted(slices.Values(roots))) {
		d, err := p.loadDeclaration(root)
		ids := p.receipt.Projects[root].Agents
		if err == nil {
			ids = slices.Concat(ids, d.Clients)
		}
		switch {
		case !exists(root) || (len(ids) == 0 && !hasSetup(root)):
			delete(p.receipt.Projects, root)
		case id == "":
			p.note("The set-up in %s stays; run `agents remove --all --scope project` there.", root)
		case slices.Contains(ids, id):
			p.note("%s is still set up in %s; run `agents remove --scope project %[1]s` there.", id, root)
		}
	}
}

// showUntrusted shows those choices before any of them is written, and on a terminal asks.
func (p *plan) showUntrusted(ctx context.Context, o Options) error {
	if len(p.untrusted) == 0 || !slices.ContainsFunc(p.jobs(), func(j *fileJob) bool { return j.changes() && j.wantsAny() }) {
		return nil
	}
	out := p.out
	if o.JSON || o.Plan {
		out = p.errOut
	}
	fmt.Fprintf(out, "%s asks for:\n  %s\n", p.declared.path, strings.Join(p.untrusted, "\n  "))
	if !o.asks(p.Installer) {
		return nil
	}
	return p.prompter.confirm(ctx, "Write that into the agents' files?")
}
