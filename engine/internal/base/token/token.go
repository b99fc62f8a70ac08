// Package token keeps the secret that guards a listening port.
package token

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/atomicfile"
)

// Saved returns the token in a file that only the user can read, and makes one when there is none.
// Processes that start together get the same one.
func Saved(file string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(file + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if saved := strings.TrimSpace(string(data)); saved != "" {
		return saved, nil
	}
	made := rand.Text()
	return made, atomicfile.WriteBytes(file, 0o600, []byte(made))
}
