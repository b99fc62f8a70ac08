package notes

import (
	"database/sql"
	"strings"
)

// In these statements ?1 is the repository that gives, ?2 the one that takes, ?3 the folder of it that the notes are
// about, and ?4 the key of that folder.
const (
	isGiven     = "(project = ?1 OR instr(project, ?1 || '/') = 1)"
	takenKey    = "?4 || substr(project, length(?1) + 1)"
	isNewMemory = "project = ?1 AND (title, text) NOT IN (SELECT title, text FROM memories WHERE project = ?2)"
	takenFolder = "iif(folder = '', ?3, folder)"
)

var (
	copyLinksAndTraces = []string{
		"INSERT OR IGNORE INTO links SELECT " + takenKey + ", other FROM links WHERE " + isGiven,
		"INSERT INTO observations SELECT " + takenKey + ", source, target, type, count FROM observations WHERE " + isGiven +
			" ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
	}
	copyMemories = []string{
		"INSERT INTO memories (project, title, text, links, created_at, updated_at, folder) SELECT ?2, title, text, links, created_at, updated_at, " +
			takenFolder + " FROM memories WHERE " + isNewMemory + " ORDER BY id",
	}
	// Memories are moved, not copied, so that they keep their ids.
	moveMemoriesAndDropTheRest = []string{
		"UPDATE memories SET project = ?2, folder = " + takenFolder + " WHERE " + isNewMemory,
		"UPDATE OR REPLACE links SET other = ?4 || substr(other, length(?1) + 1) WHERE other = ?1 OR instr(other, ?1 || '/') = 1",
		"DELETE FROM memories WHERE project = ?1",
		"DELETE FROM decisions WHERE project = ?1",
		"DELETE FROM earlier_decisions WHERE project = ?1",
		"DELETE FROM links WHERE " + isGiven,
		"DELETE FROM observations WHERE " + isGiven,
	}
)

// mergeNotes adds one repository's notes to an owner's. It overwrites nothing.
func mergeNotes(tx *sql.Tx, from string, to Owner, lastSteps []string) error {
	if err := mergeDecisions(tx, from, to.Repository); err != nil {
		return err
	}
	args := []any{from, to.Repository, to.Folder, to.Key()}
	if err := execAll(tx, copyLinksAndTraces, args...); err != nil {
		return err
	}
	return execAll(tx, lastSteps, args...)
}

func copyRepository(tx *sql.Tx, from, to string) error {
	return mergeNotes(tx, from, Owner{Repository: to}, copyMemories)
}

func moveNotes(tx *sql.Tx, from string, to Owner) error {
	return mergeNotes(tx, from, to, moveMemoriesAndDropTheRest)
}

// moveRepository makes two repositories one.
func moveRepository(tx *sql.Tx, from, to string) error {
	if err := moveNotes(tx, from, Owner{Repository: to}); err != nil {
		return err
	}
	return execAll(tx, []string{
		"UPDATE checkouts SET repository = ?2 WHERE repository = ?1",
		"DELETE FROM projects WHERE repository = ?2 AND root IN (SELECT root FROM projects WHERE repository = ?1 AND name != '')",
		"UPDATE OR IGNORE projects SET repository = ?2 WHERE repository = ?1",
		"DELETE FROM projects WHERE repository = ?1",
	}, from, to)
}

// mergeDecisions puts one record below the other, unless either holds the other already. Both stay as versions.
func mergeDecisions(tx *sql.Tx, from, to string) error {
	given, err := currentVersion(tx, from)
	if given == nil {
		return err
	}
	_, err = tx.Exec(`INSERT INTO earlier_decisions
		SELECT ?2, (SELECT coalesce(max(version), 0) FROM earlier_decisions WHERE project = ?2) + row_number() OVER (ORDER BY version), content, updated_at
		FROM earlier_decisions WHERE project = ?1 AND content NOT IN (SELECT content FROM earlier_decisions WHERE project = ?2)`, from, to)
	if err != nil {
		return err
	}
	own, err := currentVersion(tx, to)
	switch {
	case err != nil:
		return err
	case own != nil && strings.Contains(own.Content, given.Content):
		return nil
	case own == nil || strings.Contains(given.Content, own.Content):
		return saveDecisions(tx, to, given.Content, given.UpdatedAt)
	}
	if err := saveDecisions(tx, to, given.Content, given.UpdatedAt); err != nil {
		return err
	}
	return saveDecisions(tx, to, strings.TrimRight(own.Content, "\r\n")+"\n\n"+given.Content, now())
}
