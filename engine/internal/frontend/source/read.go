package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/codebasememorymcp/codebase-memory-mcp/engine/internal/base/paths"
)

const (
	// MaxBytes is the most that any setting lets us read of one file.
	MaxBytes = 1 << 30
	// MaxSettingsBytes bounds files such as .gitignore.
	MaxSettingsBytes = 4 << 20
)

var errNotRegular = errors.New("not a regular file")

// Open opens a regular file inside a repository. It refuses a link, a pipe, a device, and a path that leads outside.
func Open(root, path string) (*os.File, error) {
	path = filepath.FromSlash(path)
	full := filepath.Join(root, path)
	info, err := os.Lstat(full)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &fs.PathError{Op: "read", Path: full, Err: errNotRegular}
	}
	folder, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// A pipe that has just taken the file's place must not make this wait.
	return folder.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Read gives the bytes of a file that Open accepts, secrets and all. What is parsed or shown comes from Load.
func Read(root, path string) ([]byte, error) { return ReadAtMost(root, path, MaxBytes) }

// ReadAtMost is Read for a file of bounded size.
func ReadAtMost(root, path string, limit int64) ([]byte, error) {
	file, err := Open(root, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if info.Size() <= limit {
		content.Grow(int(info.Size()) + bytes.MinRead)
		_, err = content.ReadFrom(io.LimitReader(file, limit+1))
	}
	if max(info.Size(), int64(content.Len())) > limit {
		return nil, &fs.PathError{Op: "read", Path: file.Name(), Err: fmt.Errorf("larger than the limit of %d bytes", limit)}
	}
	return content.Bytes(), err
}

// Settings gives the text of a repository's file that configures us, such as .gitignore.
func Settings(root, path string) (string, error) {
	data, err := ReadAtMost(root, path, MaxSettingsBytes)
	text, _ := Decode(data)
	return text, err
}

// OwnSettings is Settings for a file of the user's or of git's, which may be anywhere and may be a link.
func OwnSettings(file string) (string, error) {
	target, err := paths.Real(file)
	if err != nil {
		return "", err
	}
	return Settings(filepath.Dir(target), filepath.Base(target))
}
