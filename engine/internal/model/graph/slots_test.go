package graph

import (
	"strings"
	"testing"
)

func FuzzWithoutSlots(f *testing.F) {
	f.Add("/api" + Slot([]string{"f"}, "0.url", Setting("BASE", "/v1")) + "/x" + slotStart + "cut")
	f.Fuzz(func(t *testing.T, template string) {
		if text := WithoutSlots(template); strings.Contains(text, slotStart) {
			t.Errorf("%q keeps a slot", text)
		}
	})
}
