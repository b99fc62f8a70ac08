package notes

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestAFileOfTheFirstFormatKeepsItsMemoriesAndTakesLinks(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("CBM_DATA_DIR", dir)
	db, err := openFile(filepath.Join(dir, fileName), ownOptions)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(migrations[0] + `INSERT INTO memories VALUES (1, 'a', 'title', 'text', '[]', '', ''); PRAGMA user_version = 1`); err != nil {
		t.Fatal(err)
	}
	if keys, err := Of("a").Linked(t.Context()); keys != nil || err != nil {
		t.Fatalf("before any link: %v, %v", keys, err)
	}
	for project, others := range map[string][]string{"b": {"a", "c"}, "c": {"b"}, "d": {"e"}} {
		if err := Of(project).Link(t.Context(), others); err != nil {
			t.Fatal(err)
		}
	}
	if keys, err := Of("a").Linked(t.Context()); !slices.Equal(slices.Sorted(slices.Values(keys)), []string{"b", "c"}) {
		t.Errorf("a is linked to %v: %v", keys, err)
	}
	if memories, err := Of("a").Memories(t.Context()); len(memories) != 1 {
		t.Errorf("the memories are %v: %v", memories, err)
	}
}
