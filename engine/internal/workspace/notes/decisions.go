package notes

import (
	"context"
	"database/sql"
	"errors"
)

const selectDecisions = "SELECT content FROM decisions WHERE project = ?"

// Decisions returns the project's architecture decision record, and whether it has ever had one.
func (b Book) Decisions(ctx context.Context) (content string, found bool, err error) {
	err = read(ctx, func(db *sql.DB) error {
		found, err = optional(db.QueryRowContext(ctx, selectDecisions, b.project).Scan(&content))
		return err
	})
	return content, found, err
}

// EditDecisions replaces the record with what edit makes of it. No other writer comes in between.
func (b Book) EditDecisions(ctx context.Context, edit func(content string) (string, error)) error {
	return write(ctx, func(tx *sql.Tx) error {
		var content string
		if _, err := optional(tx.QueryRow(selectDecisions, b.project).Scan(&content)); err != nil {
			return err
		}
		content, err := edit(content)
		if err != nil {
			return err
		}
		_, err = tx.Exec("INSERT OR REPLACE INTO decisions (project, content, updated_at) VALUES (?, ?, ?)", b.project, content, now())
		return err
	})
}

func optional(err error) (found bool, _ error) {
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}
