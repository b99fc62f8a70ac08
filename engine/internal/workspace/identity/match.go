package identity

import (
	"context"
	"os"
	"path/filepath"
	"slices"
)

// Known is a checkout that has been seen before, with the repository that it was found to hold.
type Known struct {
	Checkout
	// Row is its place in the caller's store.
	Row        int64
	Repository string
}

// Finding is what a folder turned out to hold.
type Finding struct {
	Now Checkout
	// Repository is empty for one that has not been seen before.
	Repository string
	// Earlier is the record of this very folder, if it has one. Its Repository differs from the one found
	// when the checkout was pointed at another remote.
	Earlier *Known
	// Forked says that other checkouts remain with Earlier's repository.
	Forked bool
	// Displaced is the record of this very folder from when it held something unrelated.
	Displaced *Known
}

// Identify looks at the checkout at a path, and finds its repository among those known. In order, it is that of:
// the same folder, wherever it was; a clone with the same remote and first commit; a vanished checkout that had
// no remote, and whose last commit or files are here.
func Identify(ctx context.Context, path string, known []Known) Finding {
	f := findFolder(ctx, path, known)
	if f.Earlier != nil && f.Earlier.Remote == f.Now.Remote {
		f.Repository = f.Earlier.Repository
		return f
	}
	others := withCurrentRemotes(ctx, known, f)
	if at := slices.IndexFunc(others, f.Now.isCloneOf); at >= 0 {
		f.Repository = others[at].Repository
	}
	if f.Earlier == nil {
		if f.Repository == "" {
			f.Repository = f.Now.successorOf(ctx, others)
		}
		return f
	}
	f.Forked = f.Earlier.Remote != "" && slices.ContainsFunc(others, func(other Known) bool { return other.Repository == f.Earlier.Repository })
	if f.Repository == "" && !f.Forked {
		f.Repository = f.Earlier.Repository
	}
	return f
}

func findFolder(ctx context.Context, path string, known []Known) Finding {
	folder := FolderID(path)
	for _, k := range known {
		if folder == "" || k.Folder != folder {
			continue
		}
		now := look(ctx, path, k.Checkout)
		continues := now.hasFilesOf(k.Checkout) || now.sharesFirstCommit(k.Checkout) || now.hasCommit(ctx, k.Head)
		switch {
		case k.Path != path && !IsUnique(folder) && (!continues || k.InPlace()):
			// Another folder that happens to have the same number.
		case continues || (k.Remote != "" && k.Remote == now.Remote):
			return Finding{Now: now, Earlier: &k}
		case k.Head == "" && (k.Files == nil || !now.wasCloned(ctx)):
			// Without commits, work that has changed every file cannot be told from other work.
			return Finding{Now: now, Earlier: &k}
		default:
			return Finding{Now: now, Displaced: &k}
		}
	}
	return Finding{Now: look(ctx, path, Checkout{})}
}

// withCurrentRemotes gives the other checkouts. One that may be related can have gained or changed its remote since it was seen.
func withCurrentRemotes(ctx context.Context, known []Known, f Finding) (others []Known) {
	for _, k := range known {
		if (f.Earlier != nil && k.Row == f.Earlier.Row) || (f.Displaced != nil && k.Row == f.Displaced.Row) {
			continue
		}
		if f.Now.Remote != "" && f.Now.mayShareHistory(k.Checkout) && k.InPlace() && !k.Unchanged() && gitDirOf(k.Path) != "" {
			k.Remote, k.RemoteHash = remoteOf(ctx, k.Path, k.Checkout)
		}
		others = append(others, k)
	}
	return others
}

func (c Checkout) sharesFirstCommit(other Checkout) bool {
	return slices.ContainsFunc(c.FirstCommits, func(commit string) bool { return slices.Contains(other.FirstCommits, commit) })
}

func (c Checkout) mayShareHistory(other Checkout) bool {
	return c.FirstCommits == nil || other.FirstCommits == nil || c.sharesFirstCommit(other)
}

// address is what the checkout's clones have as their Remote.
func (c Checkout) address() string {
	if c.Remote == "" {
		return localPrefix + c.Path
	}
	return c.Remote
}

func (c Checkout) isCloneOf(other Known) bool {
	if c.Remote == "" && other.Remote == "" {
		return false
	}
	// A path can be used again, so without a remote of its own the other must prove to be related.
	if (c.Remote == "" || other.Remote == "") && !c.sharesFirstCommit(other.Checkout) && !c.Shallow && !other.Shallow {
		return false
	}
	return c.address() == other.address() && c.mayShareHistory(other.Checkout)
}

// successorOf finds the repository that came here by a move to another file system, or from a backup.
// Where several could have, only the one that was at this path counts.
func (c Checkout) successorOf(ctx context.Context, others []Known) string {
	var candidates []string
	for _, k := range slices.Backward(others) {
		if !c.mayReplace(ctx, k.Checkout) {
			continue
		}
		stillExists := func(other Known) bool {
			return other.Repository == k.Repository && (other.InPlace() || other.movedInto(filepath.Dir(other.Path)) || other.movedInto(filepath.Dir(c.Path)))
		}
		switch {
		case slices.ContainsFunc(others, stillExists):
		case k.Path == c.Path:
			return k.Repository
		case !slices.Contains(candidates, k.Repository):
			candidates = append(candidates, k.Repository)
		}
	}
	if len(candidates) == 1 {
		return candidates[0]
	}
	return ""
}

func (c Checkout) mayReplace(ctx context.Context, earlier Checkout) bool {
	switch {
	case earlier.Remote != "" || earlier.InPlace():
		return false
	case c.Remote != "" && filepath.Base(c.Path) != filepath.Base(earlier.Path):
		return false
	case earlier.Head == "":
		return c.hasFilesOf(earlier)
	}
	return c.mayShareHistory(earlier) && c.hasCommit(ctx, earlier.Head)
}

// movedInto finds a checkout that was renamed, and has not been asked about since.
func (c Checkout) movedInto(dir string) bool {
	if !IsUnique(c.Folder) {
		return false
	}
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return entry.IsDir() && FolderID(filepath.Join(dir, entry.Name())) == c.Folder
	})
}
