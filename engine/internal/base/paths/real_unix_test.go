//go:build !windows

package paths

import (
	"io/fs"
	"testing"
	"testing/fstest"
)

// lenientDisk opens a folder by any spelling of its path, as macOS does.
type lenientDisk struct{ stored fstest.MapFS }

func (d lenientDisk) Open(name string) (fs.File, error) {
	for stored := range d.stored {
		if SameName(stored, name) {
			name = stored
		}
	}
	return d.stored.Open(name)
}

func TestAFolderHasOneSpelling(t *testing.T) {
	folder := &fstest.MapFile{Mode: fs.ModeDir}
	lenient := lenientDisk{fstest.MapFS{"Users": folder, "Users/Caf\u00e9": folder, "Users/Caf\u00e9/\u304b\u3099": folder}}
	const want = "Users/Caf\u00e9/\u304b\u3099"
	for _, typed := range []string{"/" + want, "/users/CAF\u00c9/\u304b\u3099", "/Users/Cafe\u0301/\u304c"} {
		if got := asStored(lenient, typed); got != want {
			t.Errorf("%+q became %+q", typed, got)
		}
	}
	strict := fstest.MapFS{"API": folder, "api": folder}
	for name := range strict {
		if got := asStored(strict, "/"+name); got != name {
			t.Errorf("where case counts, %q became %q", name, got)
		}
	}
}
