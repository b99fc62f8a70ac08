package export

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // registers the driver

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/atomicfile"
)

const (
	tables = `
CREATE TABLE nodes (
	id INTEGER PRIMARY KEY, label TEXT NOT NULL, name TEXT NOT NULL, qualified_name TEXT NOT NULL,
	file_path TEXT NOT NULL, start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, properties TEXT NOT NULL
);
CREATE TABLE edges (
	source INTEGER NOT NULL REFERENCES nodes, target INTEGER NOT NULL REFERENCES nodes, type TEXT NOT NULL, properties TEXT NOT NULL
);`
	indexes = `
CREATE INDEX nodes_by_name ON nodes (name);
CREATE INDEX edges_by_source ON edges (source);
CREATE INDEX edges_by_target ON edges (target);`
)

func writeSQLite(j *job) error {
	if err := j.prepareFile(); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(filepath.Dir(j.out), ".export-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	file, err := filepath.Abs(filepath.Join(dir, "graph"))
	if err != nil {
		return err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	if err := cmp.Or(fillDatabase(j, db), db.Close()); err != nil {
		return err
	}
	return atomicfile.Rename(file, j.out)
}

func fillDatabase(j *job, db *sql.DB) error {
	tx, err := db.BeginTx(j.ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails after a commit
	if _, err := tx.Exec(tables + fmt.Sprintf("PRAGMA user_version = %d;", formatVersion)); err != nil {
		return err
	}
	r := j.records()
	err = insertAll(tx, "INSERT INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", r.nodes(), func(n node) ([]any, map[string]any) {
		return []any{n.ID, n.Label, n.Name, n.QualifiedName, n.FilePath, n.StartLine, n.EndLine}, n.Properties
	})
	if err != nil {
		return err
	}
	err = insertAll(tx, "INSERT INTO edges VALUES (?, ?, ?, ?)", r.edges(), func(e edge) ([]any, map[string]any) {
		return []any{e.Source, e.Target, e.Type}, e.Properties
	})
	if err != nil {
		return err
	}
	if _, err := tx.Exec(indexes); err != nil {
		return err
	}
	return tx.Commit()
}

// insertAll stores each row's columns, and then its properties as JSON.
func insertAll[T any](tx *sql.Tx, statement string, rows iter.Seq[T], split func(T) ([]any, map[string]any)) error {
	insert, err := tx.Prepare(statement)
	if err != nil {
		return err
	}
	defer insert.Close()
	for row := range rows {
		columns, properties := split(row)
		data, err := json.Marshal(properties)
		if err != nil {
			return err
		}
		if _, err := insert.Exec(append(columns, string(data))...); err != nil {
			return err
		}
	}
	return nil
}
