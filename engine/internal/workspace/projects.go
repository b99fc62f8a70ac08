package workspace

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/cespare/xxhash/v2"
	"github.com/gofrs/flock"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/atomicfile"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/model/facts"
)

const (
	projectFile   = "project.json"
	projectFormat = 1
	maxNameBytes  = 200
	lockRetry     = 5 * time.Millisecond
)

// Project is an indexed folder.
type Project struct {
	Name string `json:"name"`
	// Root is absolute, and has no links in it.
	Root string `json:"root"`

	dir string
}

// Dir is the project's folder in the cache.
func (p *Project) Dir() string { return p.dir }

// Key names the project in the data folder. It depends on the root alone, so it outlives the index.
func (p *Project) Key() string { return keyOf(p.Root) }

// SharedKey is a Key that all the worktrees of a repository have, so that what is written in one outlasts it.
func (p *Project) SharedKey() string { return keyOf(discover.InMainWorktree(p.Root)) }

func keyOf(root string) string {
	const readableBytes = 40
	readable := strings.Map(func(c rune) rune {
		if c < unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)) {
			return c
		}
		return '-'
	}, filepath.Base(root))
	return fmt.Sprintf("%s-%016x", readable[:min(len(readable), readableBytes)], xxhash.Sum64String(root))
}

func (p *Project) registered() bool {
	_, err := os.Stat(filepath.Join(p.dir, projectFile))
	return err == nil
}

// Projects lists, by name, the projects that CBM_ALLOWED_ROOT lets this process see.
func (w *Workspace) Projects() ([]*Project, error) {
	projects, err := w.allProjects()
	return slices.DeleteFunc(projects, func(p *Project) bool { return checkAllowed(p.Root) != nil }), err
}

func (w *Workspace) allProjects() ([]*Project, error) {
	entries, err := os.ReadDir(filepath.Join(w.dir, "projects"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var projects []*Project
	for _, entry := range entries {
		p := &Project{dir: filepath.Join(w.dir, "projects", entry.Name())}
		// A folder whose description is lost is taken over when its root is indexed again.
		if data, err := os.ReadFile(filepath.Join(p.dir, projectFile)); err == nil && json.Unmarshal(data, p) == nil && p.Root != "" {
			projects = append(projects, p)
		}
	}
	slices.SortFunc(projects, func(a, b *Project) int { return strings.Compare(a.Name, b.Name) })
	return projects, nil
}

// lockFile gives a lock that is not yet taken. Locks stay outside the projects' folders, which can be deleted.
func (w *Workspace) lockFile(name string) (*flock.Flock, error) {
	dir := filepath.Join(w.dir, "locks")
	return flock.New(filepath.Join(dir, name)), os.MkdirAll(dir, 0o700)
}

func (w *Workspace) takeLock(ctx context.Context, name string) (*flock.Flock, error) {
	lock, err := w.lockFile(name)
	if err == nil {
		_, err = lock.TryLockContext(ctx, lockRetry)
	}
	return lock, err
}

// register makes a checked root a project, or renames it when a name is given.
func (w *Workspace) register(ctx context.Context, root, name string) (*Project, error) {
	lock, err := w.takeLock(ctx, "names")
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	projects, err := w.allProjects()
	if err != nil {
		return nil, err
	}
	p := &Project{Root: root}
	p.dir = filepath.Join(w.dir, "projects", p.Key())
	if known := projectAt(projects, root); known != nil {
		if p = known; name == "" || name == p.Name {
			return p, nil
		}
	}
	others := slices.DeleteFunc(projects, func(other *Project) bool { return other == p })
	if p.Name, err = chooseName(root, name, others); err != nil {
		return nil, err
	}
	data, err := json.Marshal(struct {
		Format int `json:"format"`
		*Project
	}{projectFormat, p})
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(p.dir, 0o700); err != nil {
		return nil, err
	}
	return p, atomicfile.WriteBytes(filepath.Join(p.dir, projectFile), 0o600, data)
}

// projectAt also knows a folder by another spelling, such as in other letter case where that is ignored.
func projectAt(projects []*Project, root string) *Project {
	for _, p := range projects {
		if p.Root == root || strings.EqualFold(p.Root, root) && sameFile(p.Root, root) {
			return p
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// chooseName takes the folder's name, and lengthens it with those of the folders above only on a clash.
func chooseName(root, wanted string, others []*Project) (string, error) {
	holder := func(name string) int {
		return slices.IndexFunc(others, func(p *Project) bool { return strings.EqualFold(p.Name, name) })
	}
	if wanted != "" {
		if len(wanted) > maxNameBytes || strings.ContainsAny(wanted, `/\`) || strings.ContainsFunc(wanted, unicode.IsControl) || strings.Trim(wanted, ".") == "" {
			return "", fmt.Errorf("%q cannot name a project: use up to %d bytes, with no slashes", facts.Clip(wanted, maxNameBytes), maxNameBytes)
		}
		if at := holder(wanted); at >= 0 {
			return "", fmt.Errorf("the name %q is taken by %s; choose another, or delete that project", wanted, others[at].Root)
		}
		return wanted, nil
	}
	name := filepath.Base(root)
	for dir := filepath.Dir(root); holder(name) >= 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		name = filepath.Base(dir) + "-" + name
	}
	if root == filepath.Dir(root) {
		name = "root"
	}
	for number, stem := 2, name; holder(name) >= 0; number++ {
		name = stem + "-" + strconv.Itoa(number)
	}
	return name, nil
}

// Delete removes a project's index, once no run is writing it. What users wrote about the project stays.
func (w *Workspace) Delete(p *Project) error {
	w.dropSession(p)
	ctx, cancel := context.WithTimeout(w.background, CatchUpWait)
	defer cancel()
	lock, err := w.takeLock(ctx, p.Key()+".write")
	if err != nil {
		return fmt.Errorf("another process is indexing %s; try again when it has finished: %w", p.Name, err)
	}
	defer lock.Close()
	if err := os.Remove(filepath.Join(p.dir, projectFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(p.dir)
}
