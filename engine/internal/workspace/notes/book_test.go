package notes

import "testing"

// Users' notes are filed under these keys, so no release may spell them otherwise.
func TestAProjectKeepsItsKey(t *testing.T) {
	if got, want := PathKey("/srv/R&D café"), "R-D-caf--6025d1560cb219a1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
