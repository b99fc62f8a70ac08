package installer

import (
	"slices"

	"github.com/codebasememorymcp/codebase-memory-mcp/installer/internal/edit"
)

// An item that was there before us is adopted: it stays the user's. We change only the fields that we
// must, and removal spells each of them as it was.

// fieldChange is one such field.
type fieldChange struct {
	Field []string `json:"field"`
	// Was is the field's former spelling, or nil if it was absent.
	Was *string `json:"was,omitempty"`
	// Wrote is the value that we gave it, as JSON.
	Wrote string `json:"wrote"`
}

// setField gives a field of the item at base a value.
func (e *editor) setField(base edit.Path, value any, field ...string) error {
	path := base.To(edit.Keys(field...)...)
	current, isPresent := e.document.Get(path)
	if isPresent && edit.Same(current, value) {
		return nil
	}
	if e.adopted {
		change := fieldChange{Field: field, Wrote: encodeValue(value)}
		if isPresent {
			change.Was = new(e.document.Spelling(path))
		}
		e.changes = append(slices.Clone(e.changes), change)
	}
	return e.document.Set(path, encodeValue(value))
}

// undoChanges puts back the fields that still hold what we wrote.
func (e *editor) undoChanges(base edit.Path) error {
	for _, change := range slices.Backward(e.changes) {
		path := base.To(edit.Keys(change.Field...)...)
		var err error
		switch current, isPresent := e.document.Get(path); {
		case !isPresent || len(change.Field) == 0 || !edit.Same(current, decodeValue(change.Wrote)):
		case change.Was == nil:
			err = e.document.Delete(path)
		default:
			err = e.document.Restore(path, *change.Was)
		}
		if err != nil {
			return err
		}
	}
	e.changes = nil
	return nil
}
