package notes

import (
	"context"
	"database/sql"
)

// Project is a root at which a repository, or a folder of one, was last seen as a project.
// It lets names and links outlive the cache.
type Project struct {
	Root  string
	Owner Owner
	// Name is the one that the user gave, if any.
	Name string
}

// Projects lists them all, those that were linked last coming first.
func Projects(ctx context.Context) (projects []Project, err error) {
	err = read(ctx, func(db *sql.DB) (err error) {
		projects, err = projectsIn(ctx, db)
		return err
	})
	return projects, err
}

func projectsIn(ctx context.Context, db querier) ([]Project, error) {
	return queryAll(ctx, db, func(p *Project) []any { return []any{&p.Root, &p.Owner.Repository, &p.Owner.Folder, &p.Name} },
		"SELECT root, repository, folder, name FROM projects ORDER BY linked_at DESC, rowid")
}

// Name is the one that the user gave the project, or empty.
func (b *Book) Name(ctx context.Context) (name string, err error) {
	err = b.read(ctx, func(db *sql.DB, owner Owner) error {
		_, err := optional(db.QueryRowContext(ctx, "SELECT name FROM projects WHERE root = ? AND repository = ?", b.root, owner.Repository).Scan(&name))
		return err
	})
	return name, err
}

// SetName gives the project a name, which any other project loses.
func (b *Book) SetName(ctx context.Context, name string) error {
	return b.write(ctx, func(tx *sql.Tx, owner Owner) error {
		return execAll(tx, []string{
			"UPDATE projects SET name = '' WHERE name = ?1 COLLATE NOCASE",
			"UPDATE projects SET name = ?1 WHERE root = ?2 AND repository = ?3",
		}, name, b.root, owner.Repository)
	})
}

// Unlist forgets the project's name and where it is. Its notes stay, and its links apply again when it is next indexed.
func (b *Book) Unlist(ctx context.Context) error {
	// The owner is found first, so that the repository is known wherever it goes next.
	return b.read(ctx, func(db *sql.DB, _ Owner) error {
		_, err := db.ExecContext(ctx, "DELETE FROM projects WHERE root = ?", b.root)
		return err
	})
}
