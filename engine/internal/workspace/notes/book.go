package notes

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/index/discover"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/identity"
)

// Place is where a project lies in its repository.
type Place struct {
	// Root is the project's folder, and Top that of the working tree or plain folder that holds it.
	Root, Top string
}

// Owner is whom notes belong to.
type Owner struct {
	// Repository is the key of memories and decisions, which all its clones, worktrees and subfolders share.
	Repository string
	// Folder is the project's path below the top, with slashes, and is empty for the whole repository.
	Folder string
}

// Key is that of links and traces, which name symbols from the project's root.
func (o Owner) Key() string { return path.Join(o.Repository, o.Folder) }

// Book is one project's notes. Any number of processes may use it at once.
type Book struct {
	root  string
	place func() Place
	// isServed is nil unless LimitTo was called.
	isServed func(dir string) bool

	mu    sync.Mutex
	owner *Owner
}

// At returns the notes of the project at a root. Its repository is worked out once, when there are notes to look for.
func At(root string, topOf func(root string) string) *Book {
	return &Book{root: root, place: sync.OnceValue(func() Place { return Place{root, topOf(root)} })}
}

// PathKey is a readable key that depends on a path alone. Formats 1 and 2 kept notes under that of the project's root.
func PathKey(root string) string {
	const readableBytes = 40
	readable := strings.Map(func(c rune) rune {
		if c < unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c)) {
			return c
		}
		return '-'
	}, filepath.Base(root))
	return fmt.Sprintf("%s-%016x", readable[:min(len(readable), readableBytes)], xxhash.Sum64String(root))
}

// Owner is zero while nobody has written any note.
func (b *Book) Owner(ctx context.Context) (found Owner, err error) {
	err = b.read(ctx, func(_ *sql.DB, owner Owner) error {
		found = owner
		return nil
	})
	return found, err
}

func (b *Book) read(ctx context.Context, work func(*sql.DB, Owner) error) error {
	return read(ctx, func(db *sql.DB) error {
		owner, err := b.findOwner(ctx, db)
		if err != nil {
			return err
		}
		return work(db, owner)
	})
}

// write always looks at the checkout anew, so that it can be recognised by what it held when the note was written.
func (b *Book) write(ctx context.Context, work func(*sql.Tx, Owner) error) error {
	return write(ctx, func(tx *sql.Tx) error {
		owner, err := claim(ctx, tx, b.place())
		if err != nil {
			return err
		}
		return work(tx, owner)
	})
}

func (b *Book) findOwner(ctx context.Context, db *sql.DB) (Owner, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.owner != nil {
		return *b.owner, nil
	}
	place := b.place()
	seen, err := checkouts(ctx, db, `WHERE path = ? AND repository IN (SELECT repository FROM projects WHERE root = ?)`, place.checkout(), place.Root)
	if err != nil {
		return Owner{}, err
	}
	owner := Owner{Folder: place.folder()}
	at := slices.IndexFunc(seen, identity.Known.InPlace)
	if at >= 0 {
		owner.Repository = seen[at].Repository
	}
	if at < 0 || !seen[at].Unchanged() {
		var claimed Owner
		err := transact(ctx, db, func(tx *sql.Tx) (err error) {
			claimed, err = claim(ctx, tx, place)
			return err
		})
		switch {
		case err == nil:
			owner = claimed
		case at < 0:
			return Owner{}, err
		}
		// Otherwise the file cannot be written, and the last finding stands.
	}
	b.owner = &owner
	return owner, nil
}

// checkout stands for all the working trees of a repository.
func (p Place) checkout() string {
	if !discover.IsLinkedWorktree(p.Top) {
		return p.Top
	}
	return discover.InMainWorktree(p.Top)
}

func (p Place) folder() string {
	below, err := filepath.Rel(p.Top, p.Root)
	if err != nil || below == "." {
		return ""
	}
	return filepath.ToSlash(below)
}

func checkouts(ctx context.Context, db querier, condition string, args ...any) ([]identity.Known, error) {
	return queryAll(ctx, db, func(k *identity.Known) []any { return []any{&k.Row, &k.Repository, jsonColumn{&k.Checkout}} },
		"SELECT id, repository, evidence FROM checkouts "+condition+" ORDER BY id", args...)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
