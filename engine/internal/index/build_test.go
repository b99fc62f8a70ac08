package index

import (
	"bytes"
	"os"
	"os/exec"
	"testing"
)

func TestTheHeadOfTheProgramHoldsItsBuildID(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	id, err := exec.Command("go", "tool", "buildid", self).Output()
	if id = bytes.TrimSpace(id); err != nil || len(id) == 0 {
		t.Skip("the build ID is not known: ", err)
	}
	program, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	if at := bytes.Index(program, id); at < 0 || at+len(id) > headBytes {
		t.Errorf("the build ID is at %d", at)
	}
}
