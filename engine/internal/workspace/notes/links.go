package notes

import (
	"context"
	"database/sql"
)

// Link replaces the projects, given by their keys, that this one is linked to. Links that others made to it stay.
func (b Book) Link(ctx context.Context, projectKeys []string) error {
	return write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec("DELETE FROM links WHERE project = ?", b.project); err != nil {
			return err
		}
		for _, key := range projectKeys {
			if _, err := tx.Exec("INSERT OR IGNORE INTO links VALUES (?, ?)", b.project, key); err != nil {
				return err
			}
		}
		return nil
	})
}

// Linked returns the keys of the other projects that links lead to, in either direction and any number of steps.
func (b Book) Linked(ctx context.Context) (projectKeys []string, err error) {
	err = read(ctx, func(db *sql.DB) (err error) {
		projectKeys, err = queryAll(ctx, db, func(key *string) []any { return []any{key} }, `
			WITH RECURSIVE linked (key) AS (
				SELECT ?1 UNION SELECT iif(project = key, other, project) FROM links, linked WHERE key IN (project, other)
			) SELECT key FROM linked WHERE key != ?1`, b.project)
		return err
	})
	return projectKeys, err
}

// queryAll scans each row into the fields of a new item.
func queryAll[T any](ctx context.Context, db *sql.DB, fields func(*T) []any, query string, args ...any) (items []T, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var item T
		if err := rows.Scan(fields(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}
