package graph

import (
	"path"
	"strings"
)

// TestedStem is a file's name without its extension and without the part that marks a test:
// "user" for user_test.go, test_user.py and user.spec.ts, and for user.go too.
func TestedStem(filePath string) (stem string, isTest bool) {
	stem = strings.TrimSuffix(path.Base(filePath), path.Ext(filePath))
	if path.Ext(filePath) == ".go" {
		return strings.CutSuffix(stem, "_test") // the compiler takes no other name for a test's
	}
	for _, suffix := range []string{"_test", ".test", "-test", ".spec", "_spec", "_tests", "Test", "Tests"} {
		if tested, ok := strings.CutSuffix(stem, suffix); ok && tested != "" {
			return tested, true
		}
	}
	return strings.CutPrefix(stem, "test_")
}
