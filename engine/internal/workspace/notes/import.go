package notes

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
)

// The C program of the same name keeps a database for each project, and two files of settings, in the cache folder.
const (
	formerSettings   = "_config.db"
	formerUISettings = "config.json"
)

// importDecisions copies the record that the C program holds for the project, and returns the record that then stands.
func (b *Book) importDecisions(ctx context.Context) (string, error) {
	content := formerDecisions(b.root)
	if content == "" {
		return "", nil
	}
	err := b.EditDecisions(ctx, func(own string) (string, error) {
		content = cmp.Or(own, content)
		return content, nil
	})
	return content, err
}

// formerDecisions goes by the root that each database records, since its name can be overridden.
func formerDecisions(root string) string {
	cache, err := paths.Cache()
	rootInfo, statErr := os.Stat(root)
	if err != nil || statErr != nil {
		return ""
	}
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".db" || entry.Name() == formerSettings {
			continue
		}
		records := formerPairs(filepath.Join(cache, entry.Name()),
			"SELECT p.root_path, s.summary FROM projects p JOIN project_summaries s ON s.project = p.name WHERE s.summary <> ''")
		for dir, content := range records {
			if info, err := os.Stat(dir); err == nil && os.SameFile(info, rootInfo) {
				return content
			}
		}
	}
	return ""
}

// FormerSettings returns the settings that the C program saved, unchecked.
func FormerSettings() map[string]string {
	cache, err := paths.Cache()
	if err != nil {
		return nil
	}
	values := formerPairs(filepath.Join(cache, formerSettings), "SELECT key, value FROM config")
	var ui map[string]any
	if data, err := os.ReadFile(filepath.Join(cache, formerUISettings)); err == nil && json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &ui) == nil {
		for key, value := range ui {
			if strings.HasPrefix(key, "ui") {
				values[key] = fmt.Sprint(value)
			}
		}
	}
	return values
}

// formerPairs runs a query of two columns. A file that is absent or unreadable has no pairs.
func formerPairs(path, query string) map[string]string {
	pairs := map[string]string{}
	if _, err := os.Stat(path); err != nil {
		return pairs
	}
	err := withUntouched(path, func(db *sql.DB) error {
		rows, err := db.Query(query)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var key, value string
			if err := rows.Scan(&key, &value); err != nil {
				return err
			}
			pairs[key] = value
		}
		return rows.Err()
	})
	if err != nil {
		slog.Debug("nothing imported", "file", path, "error", err)
	}
	return pairs
}

// withUntouched reads a database without changing or adding a file beside it. Only a copy allows that
// when its write-ahead log holds changes.
func withUntouched(path string, work func(*sql.DB) error) error {
	options := "mode=ro&immutable=1"
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		dir, err := os.MkdirTemp("", "cbm-import-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir)
		copied := filepath.Join(dir, "former.db")
		if err := errors.Join(copyFile(path, copied), copyFile(path+"-wal", copied+"-wal")); err != nil {
			return err
		}
		path, options = copied, ""
	}
	db, err := openFile(path, options)
	if err != nil {
		return err
	}
	return errors.Join(work(db), db.Close())
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
