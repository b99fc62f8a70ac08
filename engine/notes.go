package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/atomicfile"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/workspace/notes"
)

// Notes are all that users have written about one repository.
type Notes = notes.Repository

// notesExportFormat rises when a field of the export goes or changes its meaning.
const notesExportFormat = 1

// Notes returns those of an ID or of a folder's repository, or with neither those of every repository.
func (e *Engine) Notes(ctx context.Context, idOrFolder string) ([]Notes, error) {
	all, err := e.workspace.AllNotes(ctx)
	if err != nil || idOrFolder == "" {
		return all, err
	}
	if found := notesOf(all, idOrFolder); len(found) > 0 {
		return found, nil
	}
	book, _, err := e.workspace.NotesAt(idOrFolder)
	if err != nil {
		return nil, fmt.Errorf("`notes list` shows no ID %q, and %w", idOrFolder, err)
	}
	owner, err := book.Owner(ctx)
	if err != nil {
		return nil, err
	}
	all, err = e.workspace.AllNotes(ctx)
	return notesOf(all, owner.Repository), err
}

func notesOf(all []Notes, id string) []Notes {
	return slices.DeleteFunc(all, func(n Notes) bool { return n.ID != id })
}

// AttachNotes adds the unclaimed notes of an ID to those of a folder's repository, and returns that project's root.
func (e *Engine) AttachNotes(ctx context.Context, id, folder string) (root string, err error) {
	all, err := e.workspace.AllNotes(ctx)
	if err != nil {
		return "", err
	}
	if len(notesOf(all, id)) == 0 {
		return "", fmt.Errorf("no notes have the ID %q; `notes list` shows them", id)
	}
	book, root, err := e.workspace.NotesAt(folder)
	if err != nil {
		return "", err
	}
	return root, book.Attach(ctx, id)
}

// WriteNotes writes notes as JSON.
func WriteNotes(out io.Writer, repositories []Notes) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string]any{"format": notesExportFormat, "repositories": append([]Notes{}, repositories...)})
}

// SaveNotes is WriteNotes to a file that only the user can read.
func SaveNotes(file string, repositories []Notes) error {
	// The file is put in place by renaming, which must not hit a link or a device.
	if resolved, err := paths.Real(file); err == nil {
		file = resolved
	}
	if info, err := os.Lstat(file); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; give --output the name of one, or leave it out to print the notes", file)
	}
	if notes.IsOwnFile(file) {
		return fmt.Errorf("%s is where the notes themselves are kept; choose another file", file)
	}
	return atomicfile.Write(file, 0o600, func(out io.Writer) error { return WriteNotes(out, repositories) })
}
