package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/suggest"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
)

// ErrUnknownProject is in the error for a name or path that no indexed project has.
var ErrUnknownProject = errors.New("no indexed project")

const maxListed = 10

// Find gives the indexed project that a name, a path or the C program's name stands for.
// With none of them, the client's roots, the working directory or a single project settles it.
func (w *Workspace) Find(ref string) (*Project, error) {
	p, unindexed, err := w.locate(ref)
	if p == nil && err == nil {
		err = notIndexed(unindexed)
	}
	return p, err
}

func notIndexed(root string) error {
	return fmt.Errorf("%w at %s; call index_repository with that repo_path", ErrUnknownProject, root)
}

// locate gives a project, or else the root of the working repository when that is what is meant.
func (w *Workspace) locate(ref string) (p *Project, unindexed string, err error) {
	projects, err := w.allProjects()
	if err != nil {
		return nil, "", err
	}
	if ref = strings.TrimSpace(ref); ref == "" {
		p, unindexed, err = w.locateUnnamed(projects)
	} else {
		p, unindexed, err = w.locateNamed(projects, ref)
	}
	if p != nil {
		if err := checkAllowed(p.Root); err != nil {
			return nil, "", err
		}
	}
	return p, unindexed, err
}

// openFolders are the resolved folders in which the user is working.
func (w *Workspace) openFolders() (dirs []string) {
	w.mu.Lock()
	typed := append(slices.Clone(w.roots), w.options.WorkingDir)
	w.mu.Unlock()
	for _, dir := range typed {
		if resolved, err := w.resolveFolder(dir); err == nil && dir != "" && !slices.Contains(dirs, resolved) {
			dirs = append(dirs, resolved)
		}
	}
	return dirs
}

func (w *Workspace) locateUnnamed(projects []*Project) (*Project, string, error) {
	if w.options.Root != "" {
		root, err := w.resolveFolder(w.options.Root)
		return projectAt(projects, root), root, err
	}
	dirs := w.openFolders()
	for _, dir := range dirs {
		if p := covering(projects, dir); p != nil {
			return p, "", nil
		}
		if root, inGit := discover.RepositoryRoot(dir); inGit && checkRoot(root) == nil {
			return nil, root, nil
		}
	}
	projects = slices.DeleteFunc(projects, func(p *Project) bool { return checkAllowed(p.Root) != nil })
	switch {
	case len(projects) == 1:
		return projects[0], "", nil
	case len(projects) > 1:
		return nil, "", fmt.Errorf("the working directory is in no project; pass project, one of: %s", listNames(projects))
	case len(dirs) > 0 && checkRoot(dirs[0]) == nil:
		return nil, dirs[0], nil
	}
	return nil, "", fmt.Errorf("%w; call index_repository with a repo_path", ErrUnknownProject)
}

// covering is the innermost project that has a folder's files. A worktree inside a project is not part of it.
func covering(projects []*Project, dir string) *Project {
	for ; ; dir = filepath.Dir(dir) {
		if p := projectAt(projects, dir); p != nil || dir == filepath.Dir(dir) || discover.IsLinkedWorktree(dir) {
			return p
		}
	}
}

func (w *Workspace) locateNamed(projects []*Project, ref string) (*Project, string, error) {
	for _, matches := range []func(*Project) bool{
		func(p *Project) bool { return strings.EqualFold(p.Name, ref) },
		func(p *Project) bool { return PathName(p.Root) == ref },
	} {
		if at := slices.IndexFunc(projects, matches); at >= 0 {
			return projects[at], "", nil
		}
	}
	_, working, _ := w.locateUnnamed(slices.Clone(projects))
	if strings.ContainsAny(ref, `/\`) || ref == "." || ref == ".." || ref == "~" {
		return w.locatePath(projects, ref, working)
	}
	if working != "" && (filepath.Base(working) == ref || PathName(working) == ref) {
		return projectAt(projects, working), working, nil
	}
	projects = slices.DeleteFunc(projects, func(p *Project) bool { return checkAllowed(p.Root) != nil })
	bySuffix := slices.DeleteFunc(slices.Clone(projects), func(p *Project) bool { return !strings.HasSuffix(PathName(p.Root), "-"+ref) })
	switch len(bySuffix) {
	case 0:
		return nil, "", unknownProject(ref, projects)
	case 1:
		return bySuffix[0], "", nil
	}
	return nil, "", fmt.Errorf("%q fits several projects; pass one of: %s", ref, listNames(bySuffix))
}

func (w *Workspace) locatePath(projects []*Project, ref, working string) (*Project, string, error) {
	dir, err := w.resolveFolder(ref)
	if err != nil {
		// A project whose folder is gone can still be named by its path, in order to delete it.
		if p := projectAt(projects, filepath.Clean(ref)); p != nil {
			return p, "", nil
		}
		return nil, "", fmt.Errorf("%w: %w", ErrUnknownProject, err)
	}
	if p := covering(projects, dir); p != nil {
		return p, "", nil
	}
	if working != "" && holds(working, dir) {
		return nil, working, nil
	}
	if slices.Contains(w.openFolders(), dir) {
		return nil, dir, nil
	}
	return nil, "", notIndexed(dir)
}

func unknownProject(ref string, projects []*Project) error {
	err := fmt.Errorf("%w is named %q", ErrUnknownProject, ref)
	if near := suggest.Closest(ref, namesOf(projects)); len(near) > 0 {
		return fmt.Errorf("%w; did you mean: %s", err, strings.Join(near, ", "))
	}
	if len(projects) > 0 {
		return fmt.Errorf("%w; call index_repository, or pass one of: %s", err, listNames(projects))
	}
	return fmt.Errorf("%w; call index_repository with a repo_path", err)
}

func namesOf(projects []*Project) (names []string) {
	for _, p := range projects {
		names = append(names, p.Name)
	}
	return names
}

func listNames(projects []*Project) string {
	list := strings.Join(namesOf(projects[:min(len(projects), maxListed)]), ", ")
	if len(projects) > maxListed {
		return fmt.Sprintf("%s and %d more (list_projects)", list, len(projects)-maxListed)
	}
	return list
}

// PathName is the name that the C program gives the project at a root.
func PathName(root string) string {
	const longest, kept = 200, 191
	var name []byte
	for _, c := range []byte(root) {
		switch {
		case c >= 0x80:
			name = fmt.Appendf(name, "%02x", c)
			continue
		case c == '_' || c == '.' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z':
		default:
			c = '-'
		}
		if repeats := len(name) > 0 && name[len(name)-1] == c; !repeats || c != '-' && c != '.' {
			name = append(name, c)
		}
	}
	trimmed := strings.TrimRight(strings.TrimLeft(string(name), "-."), "-")
	if len(trimmed) > longest {
		hash := fnv.New32a()
		hash.Write([]byte(trimmed))
		return fmt.Sprintf("%s-%08x", trimmed[:kept], hash.Sum32())
	}
	return cmp.Or(trimmed, "root")
}
