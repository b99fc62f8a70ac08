package workspace

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAnIdleProjectIsLetGoAndOpensAgain(t *testing.T) {
	for _, variable := range []string{"HOME", "USERPROFILE", "CBM_CACHE_DIR", "CBM_DATA_DIR"} {
		t.Setenv(variable, t.TempDir())
	}
	root := t.TempDir()
	w, err := New(Options{WorkingDir: root})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	for _, name := range []string{"first", "second"} {
		if err := os.WriteFile(filepath.Join(root, "a.py"), []byte("def "+name+"(): pass\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		view, err := w.View(t.Context(), "")
		if err != nil {
			t.Fatal(err)
		}
		if early, due := w.ReleaseIdle(time.Hour), w.ReleaseIdle(0); early != 0 || due != 1 {
			t.Errorf("let go of %d projects that were in use, and of %d idle ones", early, due)
		}
		if len(view.Graph.Named(name)) != 1 {
			t.Errorf("a view that is still held lacks %s", name)
		}
		view.Release()
	}
}
