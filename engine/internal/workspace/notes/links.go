package notes

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// Link replaces the projects that this one is linked to, and returns how many they are. Links that others made to it stay.
// Of several checkouts of one repository, the first stands for it. Links to the projects whose keys are kept stay too.
func (b *Book) Link(ctx context.Context, others []*Book, kept ...string) (count int, err error) {
	keptList, err := json.Marshal(append([]string{}, kept...))
	if err != nil {
		return 0, err
	}
	err = write(ctx, func(tx *sql.Tx) error {
		own, err := b.chooseCheckout(ctx, tx)
		if err != nil {
			return err
		}
		_, err = tx.Exec("DELETE FROM links WHERE project = ? AND other NOT IN (SELECT value FROM json_each(?))", own.Key(), string(keptList))
		if err != nil {
			return err
		}
		linked := map[string]bool{own.Key(): true}
		for _, other := range others {
			owner, err := claim(ctx, tx, other.place())
			if err != nil {
				return err
			}
			if linked[owner.Key()] {
				continue
			}
			linked[owner.Key()] = true
			if err := markLinked(tx, other.root, owner); err != nil {
				return err
			}
			if _, err := tx.Exec("INSERT OR IGNORE INTO links VALUES (?, ?)", own.Key(), owner.Key()); err != nil {
				return err
			}
		}
		count = len(linked) - 1
		return nil
	})
	return count, err
}

func (b *Book) chooseCheckout(ctx context.Context, tx *sql.Tx) (Owner, error) {
	owner, err := claim(ctx, tx, b.place())
	if err != nil {
		return Owner{}, err
	}
	return owner, markLinked(tx, b.root, owner)
}

// markLinked makes a root the one that links to its repository lead to.
func markLinked(tx *sql.Tx, root string, owner Owner) error {
	_, err := tx.Exec("UPDATE projects SET linked_at = ? WHERE root = ? AND repository = ?", time.Now().UnixNano(), root, owner.Repository)
	return err
}

// Linked returns the keys of the other projects that links lead to, in either direction and any number of steps.
func (b *Book) Linked(ctx context.Context) (keys []string, err error) {
	err = b.read(ctx, func(db *sql.DB, owner Owner) (err error) {
		keys, err = queryAll(ctx, db, column[string], `
			WITH RECURSIVE linked (key) AS (
				SELECT ?1 UNION SELECT iif(project = key, other, project) FROM links, linked WHERE key IN (project, other)
			) SELECT key FROM linked WHERE key != ?1`, owner.Key())
		return err
	})
	return keys, err
}
