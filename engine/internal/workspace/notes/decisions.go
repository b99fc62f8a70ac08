package notes

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// Version is the architecture decision record as one write left it. The first has the number 1.
type Version struct {
	Number    int    `json:"version"`
	UpdatedAt string `json:"updated_at"`
	Bytes     int    `json:"-"`
	Content   string `json:"content"`
}

// allVersions selects those of the repository ?1.
const allVersions = `(SELECT version, updated_at, content FROM earlier_decisions WHERE project = ?1 UNION ALL
	SELECT (SELECT coalesce(max(version), 0) + 1 FROM earlier_decisions WHERE project = ?1), updated_at, content FROM decisions WHERE project = ?1)`

// Decisions returns the repository's record, which is empty when it has none.
// Until it has had one, that which the C program holds for the same folder is imported.
func (b *Book) Decisions(ctx context.Context) (string, error) {
	if b.isLimited() {
		return "", ErrWithheld
	}
	var current *Version
	err := b.read(ctx, func(db *sql.DB, owner Owner) (err error) {
		current, err = currentVersion(db, owner.Repository)
		return err
	})
	switch {
	case err != nil:
		return "", err
	case current != nil:
		return current.Content, nil
	}
	return b.importDecisions(ctx)
}

// currentVersion is nil for a repository that has no record.
func currentVersion(db querier, repository string) (*Version, error) {
	var v Version
	row := db.QueryRowContext(context.Background(), "SELECT content, updated_at FROM decisions WHERE project = ?", repository)
	if found, err := optional(row.Scan(&v.Content, &v.UpdatedAt)); !found {
		return nil, err
	}
	return &v, nil
}

// History lists the record's versions, the newest first, with only the start of their content.
func (b *Book) History(ctx context.Context) (versions []Version, err error) {
	if b.isLimited() {
		return nil, ErrWithheld
	}
	err = b.read(ctx, func(db *sql.DB, owner Owner) (err error) {
		versions, err = queryAll(ctx, db, func(v *Version) []any { return []any{&v.Number, &v.UpdatedAt, &v.Bytes, &v.Content} },
			"SELECT version, updated_at, octet_length(content), substr(content, 1, 200) FROM "+allVersions+" ORDER BY version DESC", owner.Repository)
		return err
	})
	return versions, err
}

// ErrNoVersion says that the record has no version of a number.
var ErrNoVersion = errors.New("the record has no version")

// Version returns the content of one version.
func (b *Book) Version(ctx context.Context, number int) (content string, err error) {
	if b.isLimited() {
		return "", ErrWithheld
	}
	found := false
	err = b.read(ctx, func(db *sql.DB, owner Owner) (err error) {
		found, err = optional(db.QueryRowContext(ctx, "SELECT content FROM "+allVersions+" WHERE version = ?2", owner.Repository, number).Scan(&content))
		return err
	})
	if err == nil && !found {
		return "", fmt.Errorf("%w %d", ErrNoVersion, number)
	}
	return content, err
}

// EditDecisions makes a new version of what edit makes of the record. No other writer comes in between.
func (b *Book) EditDecisions(ctx context.Context, edit func(content string) (string, error)) error {
	if b.isLimited() {
		return ErrWithheld
	}
	return b.write(ctx, func(tx *sql.Tx, owner Owner) error {
		current, err := currentVersion(tx, owner.Repository)
		if err != nil {
			return err
		}
		var content string
		if current != nil {
			content = current.Content
		}
		edited, err := edit(content)
		if err != nil || edited == content {
			return err
		}
		return saveDecisions(tx, owner.Repository, edited, now())
	})
}

func saveDecisions(tx *sql.Tx, repository, content, updatedAt string) error {
	return execAll(tx, []string{
		"INSERT INTO earlier_decisions SELECT ?1, (SELECT coalesce(max(version), 0) + 1 FROM earlier_decisions WHERE project = ?1), content, updated_at FROM decisions WHERE project = ?1",
		"INSERT OR REPLACE INTO decisions (project, content, updated_at) VALUES (?1, ?2, ?3)",
	}, repository, content, updatedAt)
}

func optional(err error) (found bool, _ error) {
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}
