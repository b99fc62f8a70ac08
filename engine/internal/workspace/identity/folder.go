package identity

import (
	"fmt"
	"strings"
)

// FolderID names a folder itself, whatever its path: it stays the same through a move within one file system.
// It is empty when there is no such folder.
func FolderID(path string) string {
	number, created, err := numberAndBirth(path)
	switch {
	case err != nil:
		return ""
	case created == 0:
		return fmt.Sprintf("%x", number)
	}
	return fmt.Sprintf("%x@%x", number, created)
}

// IsUnique tells whether no other folder can have this FolderID. A file system gives a deleted folder's number
// to the next one, so only the time of creation makes it so, and not all file systems keep that.
func IsUnique(folderID string) bool { return strings.Contains(folderID, "@") }
