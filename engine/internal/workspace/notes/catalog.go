package notes

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/identity"
)

// Repository is all that users have written about one repository.
type Repository struct {
	ID     string `json:"id"`
	Remote string `json:"remote,omitempty"`
	// Paths are its checkouts. The notes of a repository that has none are unclaimed.
	Paths []string `json:"paths"`
	// LastPath is where an unclaimed repository was last seen, if that is known.
	LastPath string   `json:"last_path,omitempty"`
	Memories []Memory `json:"memories"`
	// Decisions are the versions of its record, the current one first.
	Decisions []Version    `json:"decisions"`
	Names     []GivenName  `json:"names"`
	Links     []GivenLink  `json:"links"`
	Traces    []GivenTrace `json:"traces"`
}

// GivenName is the name that a user gave the project at a root.
type GivenName struct {
	Root string `json:"root"`
	Name string `json:"name"`
}

// GivenLink joins two projects. Each is a repository's ID, followed by a slash and a folder if it is only a part.
type GivenLink struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// GivenTrace is an observation with its project, which is named as in a GivenLink.
type GivenTrace struct {
	Project string `json:"project"`
	Observation
}

const idsWithNotes = `
	SELECT iif(instr(key, '/'), substr(key, 1, instr(key, '/') - 1), key) AS id FROM (
		SELECT project AS key FROM memories UNION SELECT project FROM decisions UNION SELECT project FROM links
		UNION SELECT project FROM observations UNION SELECT repository FROM projects WHERE name != ''
	) GROUP BY id ORDER BY id`

// Repositories returns those that have any notes.
func Repositories(ctx context.Context) (repositories []Repository, err error) {
	err = read(ctx, func(db *sql.DB) error {
		tx, err := db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		ids, err := queryAll(ctx, tx, column[string], idsWithNotes)
		if err != nil {
			return err
		}
		repositories = make([]Repository, len(ids))
		for i, id := range ids {
			repositories[i].ID = id
			if err := repositories[i].load(ctx, tx); err != nil {
				return err
			}
		}
		return nil
	})
	return repositories, err
}

func (r *Repository) load(ctx context.Context, db querier) error {
	known, err := checkouts(ctx, db, "WHERE repository = ?", r.ID)
	if err != nil {
		return err
	}
	r.Paths = []string{}
	for _, k := range known {
		r.Remote, r.LastPath = k.Remote, k.Path
		if k.InPlace() {
			r.Paths = append(r.Paths, k.Path)
		}
	}
	if len(r.Paths) > 0 {
		r.LastPath = ""
	}
	var errs [5]error
	r.Memories, errs[0] = memoriesOf(ctx, db, r.ID)
	r.Decisions, errs[1] = queryAll(ctx, db, func(v *Version) []any { return []any{&v.Number, &v.UpdatedAt, &v.Content} },
		"SELECT version, updated_at, content FROM "+allVersions+" ORDER BY version DESC", r.ID)
	r.Names, errs[2] = queryAll(ctx, db, func(n *GivenName) []any { return []any{&n.Root, &n.Name} },
		"SELECT root, name FROM projects WHERE repository = ? AND name != '' ORDER BY root", r.ID)
	r.Links, errs[3] = queryAll(ctx, db, func(l *GivenLink) []any { return []any{&l.From, &l.To} },
		"SELECT project, other FROM links WHERE "+isGiven+" ORDER BY project, other", r.ID)
	r.Traces, errs[4] = queryAll(ctx, db, func(t *GivenTrace) []any { return []any{&t.Project, &t.From, &t.To, &t.Type, &t.Count} },
		"SELECT project, source, target, type, count FROM observations WHERE "+isGiven+" ORDER BY project, source, target, type", r.ID)
	r.Memories, r.Decisions = orEmpty(r.Memories), orEmpty(r.Decisions)
	r.Names, r.Links, r.Traces = orEmpty(r.Names), orEmpty(r.Links), orEmpty(r.Traces)
	return errors.Join(errs[:]...)
}

// orEmpty keeps null out of JSON.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// Attach adds the notes of an unclaimed repository to the project's.
func (b *Book) Attach(ctx context.Context, id string) error {
	return b.write(ctx, func(tx *sql.Tx, owner Owner) error {
		if owner.Repository == id {
			return nil
		}
		known, err := checkouts(ctx, tx, "WHERE repository = ?", id)
		if err != nil {
			return err
		}
		if at := slices.IndexFunc(known, identity.Known.InPlace); at >= 0 {
			return fmt.Errorf("these notes belong to %s, which still exists; nothing was changed", known[at].Path)
		}
		if known == nil {
			// Notes of an earlier format do not say which folder they are about, so the project's is taken.
			return moveNotes(tx, id, owner)
		}
		for _, k := range known {
			if err := moveProjects(tx, id, k.Path, b.place().checkout()); err != nil {
				return err
			}
		}
		return moveRepository(tx, id, owner.Repository)
	})
}
