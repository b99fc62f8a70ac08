package impact

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/git"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/frontend/source"
)

const (
	// Above maxFiles a comparison is refused. A file above maxFileBytes is listed, but its symbols are not compared.
	maxFiles     = 20_000
	maxFileBytes = 4 << 20
)

// Kind is what happened to a file or symbol.
type Kind string

// The kinds. Moved and Signature apply only to symbols.
const (
	Added     Kind = "added"
	Deleted   Kind = "deleted"
	Modified  Kind = "modified"
	Renamed   Kind = "renamed"
	Moved     Kind = "moved"
	Signature Kind = "signature"
)

// File is a file that differs between the base and the working tree.
type File struct {
	Kind Kind
	// Path is the old path of a deleted file. OldPath is set for a renamed one.
	Path, OldPath string
	before, after version
}

// version is a file at one side of the comparison.
type version struct {
	exists bool
	// content is decoded if it is text.
	content string
	isText  bool
	// unread says why there is no content.
	unread string
}

var tooLarge = version{exists: true, unread: "over 4 MiB"}

func decoded(data []byte) version {
	text, isText := source.Decode(data)
	if !isText {
		text = string(data)
	}
	return version{exists: true, content: text, isText: isText}
}

// Diff is the working tree compared with a base.
type Diff struct {
	// Base is the ref compared with, and MergeBase the commit at which HEAD left it; "" before the first commit.
	Base, MergeBase string
	// NoDefaultBranch says that no ref was given and none could be found, so that Base is HEAD.
	NoDefaultBranch bool
	Files           []File
}

// Compare finds the files that differ from a ref, or from the default branch when ref is "".
// Committed, staged, unstaged and untracked changes all count.
func Compare(ctx context.Context, root, ref string) (*Diff, error) {
	repository, err := git.Open(ctx, root)
	if err != nil {
		return nil, err
	}
	d := &Diff{Base: ref}
	if ref == "" {
		if d.Base = repository.DefaultBranch(ctx); d.Base == "" {
			d.Base, d.NoDefaultBranch = "HEAD", true
		}
	}
	if ref != "" || repository.Head(ctx) != "" {
		if d.MergeBase, err = repository.MergeBase(ctx, d.Base); err != nil {
			return nil, err
		}
	}
	paths, err := repository.Touched(ctx, d.MergeBase)
	if err != nil {
		return nil, err
	}
	if len(paths) > maxFiles {
		return nil, fmt.Errorf("%d files differ from %s, over the limit of %d; choose a nearer ref, or ignore untracked folders in .gitignore", len(paths), d.Base, maxFiles)
	}
	old, err := versionsAt(ctx, repository, d.MergeBase, paths)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		if err := d.add(root, path, old[path]); err != nil {
			return nil, err
		}
	}
	d.pairRenames()
	return d, nil
}

func versionsAt(ctx context.Context, repository *git.Repository, commit string, paths []string) (map[string]version, error) {
	if commit == "" || len(paths) == 0 {
		return nil, nil
	}
	files, err := repository.Files(ctx, commit)
	if err != nil {
		return nil, err
	}
	versions := map[string]version{}
	var wanted []string
	var blobs []git.Blob
	for _, path := range paths {
		switch blob, ok := files[path]; {
		case !ok:
		case blob.Missing:
			versions[path] = version{exists: true, unread: "git does not have its old version"}
		case blob.Size > maxFileBytes:
			versions[path] = tooLarge
		default:
			wanted, blobs = append(wanted, path), append(blobs, blob)
		}
	}
	contents, err := repository.Read(ctx, blobs)
	for i, content := range contents {
		versions[wanted[i]] = decoded([]byte(content))
	}
	return versions, err
}

func (d *Diff) add(root, path string, before version) error {
	file := File{Kind: Modified, Path: path, before: before}
	switch info, err := os.Lstat(filepath.Join(root, path)); {
	case errors.Is(err, fs.ErrPermission):
		return err
	case err != nil:
	case !info.Mode().IsRegular():
		// A link or a submodule has no content of its own to compare.
		d.Files = append(d.Files, file)
		return nil
	case info.Size() > maxFileBytes:
		file.after = tooLarge
	default:
		data, err := source.Read(root, path)
		if err != nil {
			return err
		}
		file.after = decoded(data)
	}
	switch {
	case file.before == file.after && before.unread == "":
		return nil
	case !file.before.exists:
		file.Kind = Added
	case !file.after.exists:
		file.Kind = Deleted
	}
	d.Files = append(d.Files, file)
	return nil
}

// pairRenames does not ask git, which sees no rename until it is staged.
func (d *Diff) pairRenames() {
	var gone, added []*File
	for i := range d.Files {
		switch file := &d.Files[i]; file.Kind {
		case Deleted:
			gone = append(gone, file)
		case Added:
			added = append(added, file)
		}
	}
	lines := func(f *File) []uint64 { return hashLines(strings.Split(f.before.content+f.after.content, "\n"), "") }
	renamed := map[string]bool{}
	for from, to := range pairBySharedLines(gone, added, lines, 0.5) {
		to.Kind, to.OldPath, to.before, renamed[from.Path] = Renamed, from.Path, from.before, true
	}
	d.Files = slices.DeleteFunc(d.Files, func(f File) bool { return renamed[f.Path] })
}
