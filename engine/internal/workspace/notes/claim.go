package notes

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/identity"
)

// maxVanishedCheckouts is how many a repository remembers, in case one of them was only moved.
const maxVanishedCheckouts = 20

// claim finds the repository of a place, and records what it saw there.
func claim(ctx context.Context, tx *sql.Tx, place Place) (Owner, error) {
	if !exists(place.Root) {
		return lastOwner(ctx, tx, place)
	}
	known, err := checkouts(ctx, tx, "")
	if err != nil {
		return Owner{}, err
	}
	found := identity.Identify(ctx, place.checkout(), known)
	if ctx.Err() != nil {
		return Owner{}, ctx.Err()
	}
	owner := Owner{found.Repository, place.folder()}
	if owner.Repository == "" {
		owner.Repository = newKey(found.Now.Path, known)
	}
	if err := followRemote(tx, found, owner.Repository); err != nil {
		return Owner{}, err
	}
	if err := succeedVanished(ctx, tx, found, owner.Repository); err != nil {
		return Owner{}, err
	}
	if err := saveFinding(tx, found, owner.Repository); err != nil {
		return Owner{}, err
	}
	if _, err := tx.Exec("INSERT OR IGNORE INTO projects (root, repository, folder) VALUES (?, ?, ?)", place.Root, owner.Repository, owner.Folder); err != nil {
		return Owner{}, err
	}
	return owner, takePathNotes(ctx, tx, place, owner)
}

// lastOwner is for a project whose folder is gone.
func lastOwner(ctx context.Context, tx *sql.Tx, place Place) (Owner, error) {
	owner := Owner{Repository: PathKey(place.Root)}
	_, err := optional(tx.QueryRowContext(ctx, "SELECT repository, folder FROM projects WHERE root = ? ORDER BY rowid DESC", place.Root).Scan(&owner.Repository, &owner.Folder))
	return owner, err
}

// newKey prefers the path's key, so that notes of an earlier format stay where they are.
func newKey(path string, known []identity.Known) string {
	key := PathKey(path)
	for number := 2; slices.ContainsFunc(known, func(k identity.Known) bool { return k.Repository == key }); number++ {
		key = fmt.Sprintf("%s-%d", PathKey(path), number)
	}
	return key
}

// followRemote lets a checkout whose remote has changed keep the notes that it had.
func followRemote(tx *sql.Tx, found identity.Finding, repository string) error {
	if found.Earlier == nil || found.Earlier.Repository == repository {
		return nil
	}
	if !found.Forked {
		return moveRepository(tx, found.Earlier.Repository, repository)
	}
	if err := copyRepository(tx, found.Earlier.Repository, repository); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE OR REPLACE projects SET repository = ?1 WHERE repository = ?2 AND (root = ?3 OR instr(root, ?4) = 1)`,
		repository, found.Earlier.Repository, found.Earlier.Path, found.Earlier.Path+string(filepath.Separator))
	return err
}

// succeedVanished passes the names and links of the repository's moved or deleted checkouts to this one.
func succeedVanished(ctx context.Context, tx *sql.Tx, found identity.Finding, repository string) error {
	if found.Earlier != nil && found.Earlier.Path == found.Now.Path {
		return nil
	}
	known, err := checkouts(ctx, tx, "WHERE repository = ?", repository)
	if err != nil {
		return err
	}
	vanished := slices.DeleteFunc(slices.Clone(known), identity.Known.InPlace)
	for i, k := range slices.Backward(vanished) {
		if !slices.ContainsFunc(known, func(other identity.Known) bool { return other.Path == k.Path && other.InPlace() }) {
			if err := moveProjects(tx, repository, k.Path, found.Now.Path); err != nil {
				return err
			}
		}
		if len(vanished)-i > maxVanishedCheckouts {
			if _, err := tx.Exec("DELETE FROM checkouts WHERE id = ?", k.Row); err != nil {
				return err
			}
		}
	}
	return nil
}

func moveProjects(tx *sql.Tx, repository, from, to string) error {
	_, err := tx.Exec(`UPDATE OR IGNORE projects SET root = ?3 || substr(root, length(?2) + 1)
		WHERE repository = ?1 AND (root = ?2 OR instr(root, ?2 || ?4) = 1)`, repository, from, to, string(filepath.Separator))
	return err
}

func saveFinding(tx *sql.Tx, found identity.Finding, repository string) error {
	if found.Displaced != nil {
		displaced := *found.Displaced
		displaced.Folder = ""
		if err := saveCheckout(tx, displaced); err != nil {
			return err
		}
	}
	now := identity.Known{Checkout: found.Now, Repository: repository}
	if found.Earlier != nil {
		now.Row = found.Earlier.Row
	}
	return saveCheckout(tx, now)
}

func saveCheckout(tx *sql.Tx, k identity.Known) error {
	evidence, err := json.Marshal(k.Checkout)
	if err != nil {
		return err
	}
	_, err = tx.Exec("INSERT OR REPLACE INTO checkouts VALUES (nullif(?, 0), ?, ?, ?)", k.Row, k.Repository, k.Path, string(evidence))
	return err
}

// takePathNotes gives the owner what an earlier format kept under the place's paths, unless a repository has claimed it.
func takePathNotes(ctx context.Context, tx *sql.Tx, place Place, owner Owner) error {
	checkout := place.checkout()
	for _, earlier := range []struct {
		root  string
		owner Owner
	}{
		{checkout, Owner{Repository: owner.Repository}},
		{filepath.Join(checkout, owner.Folder), owner},
		{place.Root, owner},
	} {
		var claimed bool
		key := PathKey(earlier.root)
		if err := tx.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM checkouts WHERE repository = ?)", key).Scan(&claimed); err != nil {
			return err
		}
		if claimed {
			continue
		}
		if err := moveNotes(tx, key, earlier.owner); err != nil {
			return err
		}
	}
	return nil
}
