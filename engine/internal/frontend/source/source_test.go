package source

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLineEnds(t *testing.T) {
	for data, want := range map[string]string{
		"a\r\nb\r\n": "a\nb\n", "a\rb": "a\nb", "a\rb\rc\n": "a\nb\nc\n", "a\nb\rc\n": "a\nb\rc\n", "\uFEFFa\n": "a\n",
	} {
		if got := FromBytes("a.py", []byte(data)).Text; got != want {
			t.Errorf("%q gives %q", data, got)
		}
	}
}

func TestVerbatimLinesLeaveOutSecrets(t *testing.T) {
	got := FromBytes("a.yaml", []byte("\uFEFFa: 1\r\npassword: x\r\nb: caf\xe9\r\nc: 2")).VerbatimLines()
	if want := []string{"\uFEFFa: 1\r\n", "", "", "c: 2"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyRegularFilesInsideTheRootAreRead(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	for _, dir := range []string{root, outside} {
		if err := os.WriteFile(filepath.Join(dir, "a"), []byte("12345"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for link, target := range map[string]string{"file": "a", "folder": outside} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Skip(err)
		}
	}
	for _, path := range []string{"file", "folder/a", "../" + filepath.Base(outside) + "/a", "."} {
		if data, err := Read(root, path); err == nil {
			t.Errorf("%s gives %q", path, data)
		}
	}
	if data, err := ReadAtMost(root, "a", 5); string(data) != "12345" {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := ReadAtMost(root, "a", 4); err == nil {
		t.Error("the limit is not kept")
	}
}
