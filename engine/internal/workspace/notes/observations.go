package notes

import (
	"context"
	"database/sql"
)

// Observation is an edge that was seen at run time. Its ends are qualified names without the project's, which can change.
type Observation struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Type  string `json:"type"`
	Count int    `json:"count"`
}

// Observe adds to the counts of all the observations, or of none. With replace, the earlier ones are dropped.
func (b *Book) Observe(ctx context.Context, observations []Observation, replace bool) error {
	return b.write(ctx, func(tx *sql.Tx, owner Owner) error {
		if _, err := tx.Exec("DELETE FROM observations WHERE project = ? AND ?", owner.Key(), replace); err != nil {
			return err
		}
		insert, err := tx.Prepare("INSERT INTO observations VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count")
		if err != nil {
			return err
		}
		defer insert.Close()
		for _, o := range observations {
			if _, err := insert.Exec(owner.Key(), o.From, o.To, o.Type, o.Count); err != nil {
				return err
			}
		}
		return nil
	})
}

// Observations returns them all.
func (b *Book) Observations(ctx context.Context) (observations []Observation, err error) {
	err = b.read(ctx, func(db *sql.DB, owner Owner) (err error) {
		observations, err = queryAll(ctx, db, func(o *Observation) []any { return []any{&o.From, &o.To, &o.Type, &o.Count} },
			"SELECT source, target, type, count FROM observations WHERE project = ? ORDER BY source, target, type", owner.Key())
		return err
	})
	return observations, err
}
