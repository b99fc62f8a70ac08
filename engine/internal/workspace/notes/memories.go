package notes

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// Memory is something that an agent or a user wants known later.
type Memory struct {
	ID    int    `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text"`
	Links []Link `json:"links"`
	// Folder is the Owner's Folder of the project in which it was written. Its links start there.
	Folder    string `json:"folder,omitempty"`
	CreatedAt string `json:"created_at"`
	UpdatedAt string `json:"updated_at"`
}

// Link is a symbol that a memory names, as it was when the memory was written.
type Link struct {
	// Name is the qualified name without the project's, which can change.
	Name string `json:"name"`
	File string `json:"file"`
	// Digest is of the symbol's source.
	Digest string `json:"digest"`
}

// ErrNoMemory says that the project has no memory of an id.
var ErrNoMemory = errors.New("no such memory")

func now() string { return time.Now().UTC().Format(time.RFC3339) }

// Memories returns them all, the newest first.
func (b *Book) Memories(ctx context.Context) (memories []Memory, err error) {
	err = b.read(ctx, func(db *sql.DB, owner Owner) (err error) {
		memories, err = memoriesOf(ctx, db, owner.Repository)
		prefix := b.folderPrefix(owner)
		memories = slices.DeleteFunc(memories, func(m Memory) bool { return !m.isBelow(prefix) })
		return err
	})
	return memories, err
}

func memoriesOf(ctx context.Context, db querier, repository string) ([]Memory, error) {
	return queryAll(ctx, db, func(m *Memory) []any {
		return []any{&m.ID, &m.Title, &m.Text, jsonColumn{&m.Links}, &m.Folder, &m.CreatedAt, &m.UpdatedAt}
	}, "SELECT id, title, text, links, folder, created_at, updated_at FROM memories WHERE project = ? ORDER BY id DESC", repository)
}

// Remember saves a new memory, or replaces the one of its ID, and returns the ID. IDs are never used twice.
// Saving the same title and text again refreshes the first, so a retried call leaves no double.
func (b *Book) Remember(ctx context.Context, m Memory) (id int, err error) {
	links, err := json.Marshal(m.Links)
	if err != nil {
		return 0, err
	}
	err = b.write(ctx, func(tx *sql.Tx, owner Owner) error {
		err := tx.QueryRow(`UPDATE memories SET title = ?3, text = ?4, links = ?5, updated_at = ?6, folder = ?7
			WHERE project = ?1 AND (id = ?2 OR (?2 = 0 AND title = ?3 AND text = ?4)) AND instr(folder || '/', ?8) = 1 RETURNING id`,
			owner.Repository, m.ID, m.Title, m.Text, string(links), now(), owner.Folder, b.folderPrefix(owner)).Scan(&id)
		switch {
		case !errors.Is(err, sql.ErrNoRows):
			return err
		case m.ID != 0:
			return fmt.Errorf("%w: %d", ErrNoMemory, m.ID)
		}
		return tx.QueryRow("INSERT INTO memories (project, title, text, links, created_at, updated_at, folder) VALUES (?1, ?2, ?3, ?4, ?5, ?5, ?6) RETURNING id",
			owner.Repository, m.Title, m.Text, string(links), now(), owner.Folder).Scan(&id)
	})
	return id, err
}

// Forget deletes a memory.
func (b *Book) Forget(ctx context.Context, id int) error {
	return b.write(ctx, func(tx *sql.Tx, owner Owner) error {
		err := tx.QueryRow("DELETE FROM memories WHERE project = ? AND id = ? AND instr(folder || '/', ?) = 1 RETURNING id",
			owner.Repository, id, b.folderPrefix(owner)).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			return fmt.Errorf("%w: %d", ErrNoMemory, id)
		}
		return err
	})
}
